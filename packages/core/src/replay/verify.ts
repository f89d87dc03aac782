import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../contract/game.js';
import { assertCall, type KeysOf } from '../contract/validate-call.js';
import { outcomeOf } from '../engine/choices.js';
import { sameJson } from '../json/json.js';
import { type Wording, wordingIn } from '../problem/format-problem.js';
import { lawOf } from '../problem/law-names.js';
import { catchProblem, problemOf } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { type OpenRecord, openText } from './open-record.js';
import { playDecisions, type ReadLimits, recordedOutcome } from './play-decisions.js';
import { replayToEnd } from './replay-checked.js';

/** Whether a record still plays as recorded. Later releases may add statuses and fields. */
export interface Verdict {
  /** `unchecked`: it plays, but some steps have no digest. `stateChanged`: the events are the same, and the state is not. */
  readonly status: 'ok' | 'unchecked' | 'stateChanged' | 'diverged' | 'failed' | 'unreadable';
  /** The first step that differs, the first whose state is known to, or the one that fails. */
  readonly step: number | null;
  /** For a diverged record: how it ends with the recorded decisions. */
  readonly outcome: 'same' | 'other' | 'stuck' | null;
  /** For a record that plays: its number of steps. */
  readonly steps?: number;
  /** For a record that plays or has diverged: whether the game is over. */
  readonly finished?: boolean;
  /** For an unchecked record: how many of its steps have no digest. */
  readonly uncheckedSteps?: number;
  /** True where the status is `stateChanged`. */
  readonly stateChanged?: boolean;
  /** For a failed record: the law that is broken. */
  readonly law?: string;
  /** What is wrong, as a sentence. */
  readonly message?: string;
  /** For a failed record that now plays: the law that it once broke. */
  readonly onceBroke?: string;
  /** The number of a last line that was cut off, and is left out. */
  readonly tornLine?: number;
  /** A sentence about a key that was skipped, though it looks like a known one. */
  readonly warning?: string;
}

/** How far a record is followed, and the name of its file for the messages. */
export interface VerifyOptions extends Pick<ReadLimits, 'maxSteps'> {
  readonly file?: string | undefined;
}

const OPTIONS: KeysOf<VerifyOptions> = { maxSteps: true, file: true };

function howItEnds(opened: OpenRecord, maxSteps?: number): Pick<Verdict, 'outcome' | 'finished'> {
  const { record, start } = opened;
  const recorded = recordedOutcome(record);
  let match = start;
  const stuck = problemOf(() => {
    for (const { after } of playDecisions(start, record, { finished: recorded !== undefined, maxSteps })) match = after;
  });
  if (stuck) return { outcome: 'stuck' };
  const now = outcomeOf(match.next);
  return { outcome: sameJson(now, recorded) ? 'same' : 'other', finished: now !== undefined };
}

/** The verdict on a record that has this problem. */
export function verdictOf(problem: Problem, word: Wording): Verdict {
  const message = word(problem);
  const law = lawOf(problem);
  if (law) return { status: 'failed', step: problem.step ?? null, outcome: null, law, message };
  if (problem.kind === 'diverged') return { status: 'diverged', step: problem.step, outcome: 'stuck', message };
  return { status: 'unreadable', step: null, outcome: null, message };
}

/** `verify`, for a record that is already open. */
export function verifyOpened(opened: OpenRecord, { maxSteps }: ReadLimits, word: Wording): Verdict {
  const { record } = opened;
  const leftOut = {
    ...(record.torn !== undefined && { tornLine: record.torn }),
    ...(record.misspelling && { warning: word(record.misspelling) }),
  };
  const { match, problem } = replayToEnd(opened, { maxSteps });
  if (problem && problem.kind !== 'stateChanged') {
    const verdict = { ...verdictOf(problem, word), ...leftOut };
    return verdict.status === 'diverged' ? { ...verdict, ...howItEnds(opened, maxSteps) } : verdict;
  }
  const { step: steps, next } = match;
  const played = {
    step: null,
    outcome: null,
    steps,
    finished: next.kind === 'over',
    ...leftOut,
    ...(record.failed && { onceBroke: record.failed.law }),
  };
  if (problem)
    return { status: 'stateChanged', ...played, step: problem.step, stateChanged: true, message: word(problem) };
  if (record.checkpoints.length > 0 && steps === record.checked) return { status: 'ok', ...played };
  return { status: 'unchecked', ...played, uncheckedSteps: steps - record.checked };
}

/** Plays a record again under today's rules, and says whether it still goes as recorded. */
export function verify<T extends GameTypes>(game: Game<T>, text: string, options?: VerifyOptions): Verdict;
export function verify(game: Game, text: string, options: VerifyOptions = {}): Verdict {
  assertCall(game, options, OPTIONS);
  const opened = catchProblem(() => openText(game, text));
  const word = wordingIn(options.file);
  return isLeft(opened) ? verdictOf(opened.left, word) : verifyOpened(opened.right, options, word);
}
