import { isLeft } from 'fp-ts/lib/Either.js';
import { formatProblem, quote } from '../engine/format-problem.js';
import type { Game, GameTypes, Mend, Outcome } from '../engine/game.js';
import { sameJson } from '../engine/json.js';
import { badNext } from '../engine/laws.js';
import { startParsed } from '../engine/match.js';
import { badInput, placed, type Problem } from '../engine/problem.js';
import { orLeft, orThrow, Refusal } from '../engine/refusal.js';
import { outcomeOf } from '../engine/rules.js';
import { inPlaceRunner, type Runner } from '../engine/runner.js';
import { storableSetup } from '../engine/setup.js';
import { describeOutcome } from '../play/story.js';
import { chanceOfRecord, type OpenRecord, openText } from '../record/open-record.js';
import type { ParsedRecord } from '../record/parse-record.js';
import { recordedOutcome, rerun, type RerunOptions } from '../record/rerun.js';
import { retrace } from '../record/retrace.js';
import { Unknowns } from '../record/unknowns.js';
import { writeCheckpoint, writeHeader, writeStep } from '../record/writing.js';

/** What became of a record. Later releases may add statuses and fields. */
export interface Migration {
  readonly status: 'unchanged' | 'migrated' | 'otherOutcome' | 'stuck' | 'unreadable';
  /** The new record, if it is `migrated`. */
  readonly text?: string;
  /** The step at which it is `stuck`. */
  readonly step?: number | undefined;
  /** Why it was left as it is. */
  readonly message?: string;
}

/** How `migrate` works. */
export interface MigrateOptions {
  /** Take a game that ends otherwise too. */
  readonly anyOutcome?: boolean | undefined;
  /** How many steps a game may take past its last decision. Default: 2,000,000. */
  readonly maxSteps?: number | undefined;
  /** The name of the file, for the message. */
  readonly file?: string | undefined;
}

/** The migration of a record that has this problem. */
export function leftAsItIs(status: Migration['status'], problem: Problem, file?: string): Migration {
  return { status, step: problem.step, message: formatProblem(placed(problem, { file })) };
}

/** The game's `mend`, guarded: whatever it throws or returns, the record is only stuck. */
function menderOf<T extends GameTypes>({ mend }: Game<T>, runner: Runner<T>, from: number): RerunOptions<T>['mend'] {
  if (!mend) return undefined;
  return (line, next) => {
    const { state, step, setup } = runner.match();
    let mended: Mend<T>;
    try {
      mended = mend({ state, next, setup, recorded: line?.decision, recordedSeat: line?.seat, from });
    } catch (error) {
      throw new Refusal(badInput(`"mend" threw ${String(error)}`, { step: step + 1 }));
    }
    if (
      mended === undefined ||
      mended === 'drop' ||
      (typeof mended === 'object' && mended && ('insert' in mended || 'replace' in mended))
    )
      return mended;
    throw new Refusal(badInput(`"mend" must return { insert }, { replace }, 'drop' or undefined.`, { step: step + 1 }));
  };
}

/** The record's text under these rules, and how it then ends. Throws a `Refusal` if it gets stuck. */
function recordAgain<T extends GameTypes>(
  game: Game<T>,
  record: ParsedRecord,
  text: string,
  limits: Pick<RerunOptions<T>, 'finished' | 'maxSteps'>,
): { text: string; outcome: Outcome | undefined } {
  const { seed, version } = record.header;
  const setup = orThrow(storableSetup(game, record.header.setup));
  const start = orThrow(startParsed(game, setup, chanceOfRecord(record)));
  const runner = inPlaceRunner(game, start);
  const unknowns = new Unknowns(text);
  let writing = writeHeader(
    game,
    setup,
    seed === undefined ? { draws: record.draws } : { seed },
    unknowns.fieldsOf(record.header.line),
  );
  for (const item of rerun(runner, record, { ...limits, mend: menderOf(game, runner, version) })) {
    const { step, recorded } = orThrow(item);
    if (recorded) writing = { ...writing, text: writing.text + unknowns.linesBefore(recorded.line) };
    writing = writeStep(writing, step, recorded && unknowns.fieldsOf(recorded.line));
  }
  const { step, next } = runner.position();
  const stuck = badNext({ step, next, seats: start.seats });
  if (stuck) throw new Refusal(stuck);
  const outcome = outcomeOf(next);
  return { text: writeCheckpoint(writing, step, outcome).text + unknowns.linesBefore(Infinity), outcome };
}

/** `migrate`, for a record that is already open. */
export function migrateOpened<T extends GameTypes>(
  newest: Game<T>,
  opened: OpenRecord<T>,
  text: string,
  options: MigrateOptions,
): Migration {
  const { anyOutcome, maxSteps, file } = options;
  const { game, record, start } = opened;
  const runner = inPlaceRunner(game, start);
  let problem: Problem | undefined;
  for (const taken of retrace(opened, runner, { maxSteps })) if (isLeft(taken)) problem = taken.left;
  if (!problem && game === newest) return { status: 'unchanged' };
  if (problem?.kind === 'tooManySteps') return leftAsItIs('unreadable', problem, file);
  // New digests would hide the damage of a record that its own rules no longer play, or drop a failure that still stands.
  if (problem && (game === newest ? record.failed && problem.kind !== 'diverged' : problem.kind === 'diverged'))
    return leftAsItIs('stuck', problem, file);

  const before = problem ? recordedOutcome(record) : outcomeOf(runner.position().next);
  const after = orLeft(() => recordAgain(newest, record, text, { finished: before !== undefined, maxSteps }));
  if (isLeft(after)) {
    const stuck = leftAsItIs('stuck', after.left, file);
    const misfit = record.decisions.find(({ line }) => line === after.left.line);
    return misfit
      ? { ...stuck, message: `${stuck.message} The game's "mend" could say what to do with ${quote(misfit.decision)}.` }
      : stuck;
  }
  if (anyOutcome || sameJson(before, after.right.outcome)) return { status: 'migrated', text: after.right.text };
  const said = (outcome?: Outcome): string => (outcome ? describeOutcome(outcome, start.seats) : 'It is unfinished.');
  const cause = `recorded: ${said(before)} Now: ${said(after.right.outcome)} Take it anyway with --any-outcome.`;
  return leftAsItIs('otherOutcome', badInput(cause), file);
}

/**
 * Records a game again under the newest rules, with the same seed and decisions. Where a decision does not fit,
 * the game's `mend` is asked. Only a `migrated` result has a new text: otherwise keep the old one.
 */
export function migrate<T extends GameTypes>(game: Game<T>, text: string, options: MigrateOptions = {}): Migration {
  const opened = openText(game, text);
  return isLeft(opened)
    ? leftAsItIs('unreadable', opened.left, options.file)
    : migrateOpened(game, opened.right, text, options);
}
