/** One of the two games in a diff, read a step at a time. */
import { isLeft, left } from 'fp-ts/lib/Either.js';
import type { Outcome } from '../../contract/choice.js';
import type { Bot, Game } from '../../contract/game.js';
import { type Move, outcomeOf } from '../../engine/choices.js';
import type { Chance } from '../../engine/dice.js';
import { CHANCE, type Match } from '../../engine/match.js';
import type { Position, Step } from '../../engine/runner.js';
import { lawOf } from '../../laws/laws.js';
import { formatProblem } from '../../problem/format-problem.js';
import { catchProblem, refuse } from '../../problem/problem-error.js';
import { badInput, type Problem } from '../../problem/problem.js';
import { botMoves } from '../../session/bots.js';
import { DigestChecker } from '../../session/digest-checker.js';
import { RecordRunner } from '../../session/new-versions.js';
import { lastVersionOf, type OpenRecord, runnerOf } from '../../session/open-record.js';
import type { MoveSource } from '../../session/play-loop.js';
import { type LenientOptions, recordedOutcome, replayLenient } from '../../session/replay-lenient.js';

/** How one of the games ends. */
export interface GameEnd {
  readonly status: 'finished' | 'unfinished' | 'stuck' | 'failed';
  readonly steps: number;
  readonly outcome: Outcome | null;
  /** Why it is stuck or has failed. */
  readonly message?: string | undefined;
  /** For a record, the first step that no longer plays as it was recorded. */
  readonly divergesAt?: number | undefined;
  /** The first step after which the record's state is known to differ from the one that was recorded. */
  readonly stateChangedAt?: number | undefined;
}

/** The parts of a step that an event log may lack. */
export type Part = 'seat' | 'decision' | 'draws' | 'outcome';

/** A game to compare. What an event log cannot tell is undefined. */
export interface Side {
  readonly origin?: { readonly game: Game; readonly start: Match; readonly chance: Chance };
  readonly lacks: readonly Part[];
  /** Whether it is a bare list of events, which is cut into steps to match the other side. */
  readonly bare?: boolean;
  /** The next step. A bare list takes events until it has `events` of those that `counts`. */
  next(events?: number, counts?: (event: Step['events'][number]) => boolean): Step | undefined;
  /** The state after the last step. It is only lent. */
  state(): unknown;
  /** The recorded decision that did not fit, if that is why the game stopped. */
  refused(): Partial<Move> | undefined;
  /** How it ends, once `next` has given nothing. */
  ending(): GameEnd;
}

/** How a record is played. With `bots`, they go on where its decisions stop fitting. */
export interface SideOptions extends Pick<LenientOptions, 'maxSteps' | 'decisions' | 'mend'> {
  readonly finished?: boolean;
  readonly bots?: readonly Bot[] | undefined;
  /** Whether the record's digests should hold, as they need not under a variant. */
  readonly checkDigests: boolean;
  /** Whether to take the steps in place, where digests can confirm them. If the end says that the record differs, they have not. */
  readonly inPlace?: boolean;
}

/** A record's decisions, played from `start` under the rules of `game`. */
export function sideOfRecord(opened: OpenRecord, options: SideOptions): Side {
  const { game, record, start } = opened;
  const { bots, checkDigests, inPlace, finished = recordedOutcome(record) !== undefined } = options;
  const fast = inPlace && checkDigests && record.end === record.checked;
  const runner = runnerOf(opened, Boolean(fast));
  // The bots are those of the last version, and cannot read an older one's view.
  const last = lastVersionOf(opened).game;
  const botsMoves = bots && (botMoves(last, bots) as MoveSource<Position>);
  const takeOver: typeof botsMoves =
    botsMoves &&
    ((position) =>
      runner instanceof RecordRunner && runner.now.game !== last
        ? left(badInput('a decision does not fit, and no bot plays the older version.', { step: position.step + 1 }))
        : botsMoves(position));
  const steps = replayLenient(runner, record, { ...options, finished, takeOver });
  const digests = checkDigests ? new DigestChecker(opened) : undefined;
  let divergesAt: number | undefined;
  let problem: Problem | undefined;
  let decisionsUsed = 0;
  return {
    origin: { game, start, chance: start[CHANCE] },
    lacks: [],
    state: () => runner.position.state,
    refused: () => record.decisions.find(({ line }) => line === problem?.line),
    next() {
      const next = catchProblem(() => steps.next().value);
      const value = isLeft(next) ? next : next.right;
      if (!value) return undefined;
      if (isLeft(value)) {
        problem = value.left;
        if (problem.kind === 'tooManySteps' && !bots) refuse(problem);
        if (checkDigests && problem.step! <= record.checked) divergesAt ??= problem.step;
        return undefined;
      }
      if (value.right.recorded) decisionsUsed++;
      const { step } = value.right;
      divergesAt ??= digests?.step(step, runner.position.state)?.step;
      if (step.newVersion === undefined) return step;
      // What the new version does is a difference. That there is one is not.
      const { newVersion: _newVersion, ...plain } = step;
      return plain;
    },
    ending() {
      const { step, next } = runner.position;
      // Today's rules may end the game, or use up its draws, while the record goes on.
      const leftOver =
        checkDigests && (decisionsUsed < record.decisions.length || (step < record.checked && next.kind !== 'over'));
      const stop =
        problem ?? (leftOver ? badInput('the record goes on, and the game cannot.', { step: step + 1 }) : undefined);
      const outcome = outcomeOf(next) ?? null;
      const status = stop ? (lawOf(stop) ? 'failed' : 'stuck') : outcome ? 'finished' : 'unfinished';
      const message = stop && formatProblem({ ...stop, line: undefined });
      divergesAt ??= digests?.checkpointMismatch()?.step ?? (leftOver && !problem ? step + 1 : undefined);
      const stateChangedAt = divergesAt === undefined ? digests?.stateMismatch()?.step : undefined;
      return { status, steps: step, outcome, message, divergesAt, stateChangedAt };
    },
  };
}
