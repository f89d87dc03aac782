/** Plays a game's chance and decisions from the start under the newest rules. */
import type { Outcome } from '../../contract/choice.js';
import { outcomeOf } from '../../engine/choices.js';
import { CHANCE, gameOf, type Match, startMatch } from '../../engine/match.js';
import { upgradeState } from '../../engine/new-versions.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { sameJson } from '../../json/json.js';
import { differences } from '../../json/paths.js';
import { describeOutcome } from '../../live/story.js';
import { formatCause, list, quote } from '../../problem/format-problem.js';
import { problemIn, refuse } from '../../problem/problem-error.js';
import { badInput, type Problem } from '../../problem/problem.js';
import { UnknownFields } from '../../record/unknown-fields.js';
import { writeCheckpoint, writeHeader, writeStep } from '../../record/write-record.js';
import { lastVersionOf, type OpenRecord } from '../../replay/open-record.js';
import {
  type DecisionOptions,
  isMisfit,
  playDecisions,
  type Recorded,
  recordedOutcome,
} from '../../replay/play-decisions.js';
import type { ReplayEnd } from '../../replay/replay-checked.js';
import { carryOver } from '../carry-over.js';
import type { MigrateOptions, Migration } from './migration.js';

const MOST_PATHS = 100;

/** The record's text under the newest rules, where it then stands, and how many decisions went unplayed. */
function playAgain(
  opened: OpenRecord,
  text: string,
  limits: Pick<DecisionOptions, 'finished' | 'maxSteps'>,
): { text: string; match: Match; dropped: number } {
  const { newest: game, record, start } = opened;
  const chance = start[CHANCE];
  const setup = storableSetup(game, record.newVersions.length > 0 ? lastVersionOf(opened).setup : record.header.setup);
  let match = startMatch(game, setup, chance);
  const unknowns = new UnknownFields(text, record.header.turnlog);
  let draft = writeHeader(game, setup, chance, unknowns.fieldsOf(record.header.line));
  const carried = carryOver(opened, game, setup);
  let dropped = carried.decisions.length;
  try {
    for (const { step, after, recorded } of playDecisions(match, record, { ...limits, ...carried })) {
      const line = recorded?.line ?? 0;
      if (recorded) dropped--;
      match = after;
      draft = { ...draft, text: draft.text + unknowns.linesBefore(line) };
      draft = writeStep(draft, step, after.state, unknowns.fieldsOf(line));
    }
  } catch (error) {
    refuse(withAdvice(problemIn(error), carried.decisions));
  }
  const closed = writeCheckpoint(draft, { ...match, outcome: outcomeOf(match.next) });
  return { text: closed.text + unknowns.linesBefore(Infinity), match, dropped };
}

function withAdvice(problem: Problem, decisions: readonly Recorded[]): Problem {
  const { step, line } = problem;
  const misfit = isMisfit(problem) && line !== undefined && decisions.find((recorded) => recorded.line === line);
  if (!misfit) return problem;
  const cause = formatCause(problem);
  return badInput(`${cause} The game's "mend" could say what to do with ${quote(misfit.decision)}.`, { step, line });
}

/** The paths at which an unfinished game's new state differs from its old one, upgraded. */
function changedPaths({ newest }: OpenRecord, old: Match, { state, setup }: Match): string[] {
  const from = gameOf(old);
  const upgraded = from === newest ? old.state : upgradeState(newest, old.state, { from: from.version, setup });
  return Array.from(differences(upgraded, state), ({ path }) => path).slice(0, MOST_PATHS);
}

/** What sets the new game apart from the old one, if anything. */
function warningOf(positionChanged: readonly string[], dropped: number, isKnown: boolean): Partial<Migration> {
  const changed = positionChanged.length > 0;
  const where = positionChanged[0] === '' ? '' : `, at ${list(positionChanged)}`;
  const sentences = [
    changed && (isKnown ? `its position has changed${where}.` : 'its old position is not known, and may have changed.'),
    dropped > 0 && `${dropped} of its decisions went unused.`,
  ].filter(Boolean);
  return {
    ...(changed && { positionChanged }),
    ...(dropped > 0 && { dropped }),
    ...(sentences.length > 0 && { warning: sentences.join(' And ') }),
  };
}

/** The record, made again. The end is that of its replay. It throws a `ProblemError` if it gets stuck. */
export function recordAgain(
  opened: OpenRecord,
  text: string,
  { match, problem }: ReplayEnd,
  { anyOutcome, maxSteps }: MigrateOptions,
): Migration {
  const { newest, record, start } = opened;
  const isKnown = !problem;
  const isNewest = gameOf(start) === newest && record.newVersions.length === 0;
  if (isKnown && isNewest) return { status: 'unchanged' };
  // New digests would hide the damage of a record that its own rules no longer play, or drop a failure that still stands.
  const hides = problem?.kind === 'diverged' ? !isNewest : isNewest && record.failed;
  if (problem && (hides || problem.kind === 'tooManySteps')) refuse(problem);

  const before = problem ? recordedOutcome(record) : outcomeOf(match.next);
  const after = playAgain(opened, text, { finished: before !== undefined, maxSteps });
  const outcome = outcomeOf(after.match.next);
  if (!anyOutcome && !sameJson(before, outcome)) {
    const said = (one?: Outcome): string => (one ? describeOutcome(one, start.seats) : 'It is unfinished.');
    return { status: 'otherOutcome', step: undefined, message: `recorded: ${said(before)} Now: ${said(outcome)}` };
  }
  const positionChanged = before ? [] : isKnown ? changedPaths(opened, match, after.match) : [''];
  return { status: 'migrated', text: after.text, ...warningOf(positionChanged, after.dropped, isKnown) };
}
