/** One of the two games in a diff, read a step at a time. */
import { botMoves } from '../../bots/bot-move.js';
import type { Outcome } from '../../contract/choice.js';
import type { Bot, Game } from '../../contract/game.js';
import { type Move, outcomeOf } from '../../engine/choices.js';
import type { Chance } from '../../engine/dice.js';
import { CHANCE, gameOf, type Match } from '../../engine/match.js';
import type { MoveSource } from '../../engine/play-loop.js';
import type { Step } from '../../engine/step.js';
import { formatProblem } from '../../problem/format-problem.js';
import { lawOf } from '../../problem/law-names.js';
import { problemIn, refuseInput } from '../../problem/problem-error.js';
import { badInput, type Problem } from '../../problem/problem.js';
import { DigestChecker } from '../../replay/digest-checker.js';
import { lastVersionOf, type OpenRecord } from '../../replay/open-record.js';
import {
  type DecisionOptions,
  playDecisions,
  recordedOutcome,
  type ReplayedStep,
} from '../../replay/play-decisions.js';

/** How one of the games ends. */
export interface GameEnd {
  /** `stuck`: a recorded decision or draw does not fit. `failed`: the rules broke a law. */
  readonly status: 'finished' | 'unfinished' | 'stuck' | 'failed';
  /** The steps that it took. */
  readonly steps: number;
  /** Its winners and scores, if it has ended and they are known. */
  readonly outcome: Outcome | null;
  /** Why it is stuck or has failed. */
  readonly message?: string | undefined;
  /** For a record, the first step that no longer plays as it was recorded. */
  readonly divergesAt?: number | undefined;
  /** The first step after which the record's state is known to differ from the one that was recorded. */
  readonly stateChangedAt?: number | undefined;
}

/** The parts of a step that an event log may lack. */
export type StepField = 'seat' | 'decision' | 'draws' | 'outcome';

/** A game to compare. What an event log cannot tell is undefined. */
export interface Side {
  readonly origin?: { readonly game: Game; readonly start: Match; readonly chance: Chance };
  readonly lacks: readonly StepField[];
  /** Whether it is a bare list of events, which is cut into steps to match the other side. */
  readonly bare?: boolean;
  /** The next step. A bare list takes events until it has `events` of those that `counts`. */
  next(events?: number, counts?: (event: Step['events'][number]) => boolean): Step | undefined;
  /** The state after the last step. */
  state(): unknown;
  /** The recorded decision that did not fit, if that is why the game stopped. */
  refused(): Partial<Move> | undefined;
  /** How it ends, once `next` has given nothing. */
  ending(): GameEnd;
}

/** How a record is played. With `bots`, they go on where its decisions stop fitting. */
interface SideOptions extends Omit<DecisionOptions, 'to'> {
  readonly bots?: readonly Bot[] | undefined;
  /** Whether the record's digests should hold, as they need not under a variant. */
  readonly checkDigests: boolean;
}

/** The moves of these bots. They are those of the last version, and cannot read an older one's view. */
function movesOfBots(opened: OpenRecord, bots: readonly Bot[]): MoveSource {
  const moves = botMoves(bots);
  return (match) => {
    if (gameOf(match) === lastVersionOf(opened).game) return moves(match);
    return refuseInput('a decision does not fit, and no bot plays the older version.', { step: match.step + 1 });
  };
}

/** A record's decisions, played from its start. */
export function sideOfRecord(opened: OpenRecord, options: SideOptions): Side {
  const { record, start } = opened;
  const { bots, checkDigests, finished = recordedOutcome(record) !== undefined } = options;
  const whenUnfit: DecisionOptions['whenUnfit'] = bots
    ? (recorded, now) => options.whenUnfit?.(recorded, now) ?? movesOfBots(opened, bots)
    : options.whenUnfit;
  const steps = playDecisions(start, record, { ...options, finished, whenUnfit });
  const digests = checkDigests ? new DigestChecker(opened) : undefined;
  let match = start;
  let divergesAt: number | undefined;
  let problem: Problem | undefined;
  let decisionsUsed = 0;
  return {
    origin: { game: gameOf(start), start, chance: start[CHANCE] },
    lacks: [],
    state: () => match.state,
    refused: () => record.decisions.find(({ line }) => line === problem?.line),
    next() {
      let taken: IteratorResult<ReplayedStep>;
      try {
        taken = steps.next();
      } catch (error) {
        problem = problemIn(error);
        if (problem.kind === 'tooManySteps' && !bots) throw error;
        if (checkDigests && problem.step! <= record.checked) divergesAt ??= problem.step;
        return undefined;
      }
      if (taken.done) return undefined;
      const { step, after, recorded } = taken.value;
      match = after;
      if (recorded) decisionsUsed++;
      divergesAt ??= digests?.step(taken.value)?.step;
      if (step.newVersion === undefined) return step;
      // What the new version does is a difference. That there is one is not.
      const { newVersion: _newVersion, ...plain } = step;
      return plain;
    },
    ending() {
      const { step, next } = match;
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
