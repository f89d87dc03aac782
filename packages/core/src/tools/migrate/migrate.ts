import { isLeft } from 'fp-ts/lib/Either.js';
import type { Outcome } from '../../contract/choice.js';
import type { Game, GameTypes, Mend } from '../../contract/game.js';
import { choiceOf, outcomeOf } from '../../engine/choices.js';
import { ImmerRunner, startParsed } from '../../engine/match.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { sameJson } from '../../json/json.js';
import { quote, type Wording, wordingIn } from '../../problem/format-problem.js';
import { catchProblem, refuseInput, unwrap } from '../../problem/problem-error.js';
import { badInput, type Problem } from '../../problem/problem.js';
import type { ParsedRecord } from '../../record/parse-record.js';
import { UnknownFields } from '../../record/unknown-fields.js';
import { writeCheckpoint, writeHeader, writeStep } from '../../record/write-record.js';
import { chanceOfRecord, type OpenRecord, openText } from '../../session/open-record.js';
import { type LenientOptions, recordedOutcome, replayLenient } from '../../session/replay-lenient.js';
import { replayToEnd } from '../../session/replay-strict.js';
import { describeOutcome } from '../../session/story.js';
import type { VerifyOptions } from '../../session/verify.js';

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
export interface MigrateOptions extends VerifyOptions {
  /** Take a game that ends otherwise too. */
  readonly anyOutcome?: boolean | undefined;
}

/** The migration of a record that has this problem. */
export function notMigrated(status: Migration['status'], problem: Problem, word: Wording): Migration {
  return { status, step: problem.step, message: word(problem) };
}

/** The game's `mend`, guarded: whatever it throws or returns, the record is only stuck. */
function menderOf({ mend }: Game, from: number): LenientOptions['mend'] {
  if (!mend) return undefined;
  return (line, position) => {
    const { state, step, setup } = position;
    const next = { kind: 'choice', ...choiceOf(position.next, line?.seat)! } as const;
    let mended: Mend;
    try {
      mended = mend({ state, next, setup, recorded: line?.decision, recordedSeat: line?.seat, from });
    } catch (error) {
      refuseInput(`"mend" threw ${String(error)}`, { step: step + 1 });
    }
    if (
      mended === undefined ||
      mended === 'drop' ||
      (typeof mended === 'object' && mended && ('insert' in mended || 'replace' in mended))
    )
      return mended;
    refuseInput(`"mend" must return { insert }, { replace }, 'drop' or undefined.`, { step: step + 1 });
  };
}

/** The record's text under these rules, and how it then ends. Throws a `ProblemError` if it gets stuck. */
function recordAgain(
  game: Game,
  record: ParsedRecord,
  text: string,
  limits: Pick<LenientOptions, 'finished' | 'maxSteps'>,
): { text: string; outcome: Outcome | undefined } {
  const { seed, version } = record.header;
  const setup = unwrap(storableSetup(game, record.header.setup));
  const start = unwrap(startParsed(game, setup, chanceOfRecord(record)));
  const runner = new ImmerRunner(game, start);
  const unknowns = new UnknownFields(text);
  let draft = writeHeader(
    game,
    setup,
    seed === undefined ? { draws: record.draws } : { seed },
    unknowns.fieldsOf(record.header.line),
  );
  for (const item of replayLenient(runner, record, { ...limits, mend: menderOf(game, version) })) {
    const { step, recorded } = unwrap(item);
    if (recorded) draft = { ...draft, text: draft.text + unknowns.linesBefore(recorded.line) };
    draft = writeStep(draft, step, recorded && unknowns.fieldsOf(recorded.line));
  }
  const { step, next } = runner.position;
  const outcome = outcomeOf(next);
  return { text: writeCheckpoint(draft, step, outcome).text + unknowns.linesBefore(Infinity), outcome };
}

/** `migrate`, for a record that is already open. */
export function migrateOpened(
  opened: OpenRecord,
  text: string,
  { anyOutcome, maxSteps }: MigrateOptions,
  word: Wording,
): Migration {
  const { game, newest, record, start } = opened;
  const { position, problem } = replayToEnd(opened, { maxSteps });
  if (!problem && game === newest) return { status: 'unchanged' };
  if (problem?.kind === 'tooManySteps') return notMigrated('unreadable', problem, word);
  // New digests would hide the damage of a record that its own rules no longer play, or drop a failure that still stands.
  if (problem && (game === newest ? record.failed && problem.kind !== 'diverged' : problem.kind === 'diverged'))
    return notMigrated('stuck', problem, word);

  const before = problem ? recordedOutcome(record) : outcomeOf(position.next);
  const after = catchProblem(() => recordAgain(newest, record, text, { finished: before !== undefined, maxSteps }));
  if (isLeft(after)) {
    const stuck = notMigrated('stuck', after.left, word);
    const misfit = record.decisions.find(({ line }) => line === after.left.line);
    return misfit
      ? { ...stuck, message: `${stuck.message} The game's "mend" could say what to do with ${quote(misfit.decision)}.` }
      : stuck;
  }
  if (anyOutcome || sameJson(before, after.right.outcome)) return { status: 'migrated', text: after.right.text };
  const said = (outcome?: Outcome): string => (outcome ? describeOutcome(outcome, start.seats) : 'It is unfinished.');
  const cause = `recorded: ${said(before)} Now: ${said(after.right.outcome)}`;
  return notMigrated('otherOutcome', badInput(cause), word);
}

/**
 * Records a game again under the newest rules, with the same seed and decisions. Where a decision does not fit,
 * the game's `mend` is asked. Only a `migrated` result has a new text: otherwise keep the old one.
 */
export function migrate<T extends GameTypes>(game: Game<T>, text: string, options?: MigrateOptions): Migration;
export function migrate(game: Game, text: string, options: MigrateOptions = {}): Migration {
  const opened = openText(game, text);
  const word = wordingIn(options.file);
  return isLeft(opened)
    ? notMigrated('unreadable', opened.left, word)
    : migrateOpened(opened.right, text, options, word);
}
