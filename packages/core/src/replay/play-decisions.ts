/** The one replayer: it plays a record's decisions in order, whatever their step numbers, and checks no digest. */
import type { Next, Outcome } from '../contract/choice.js';
import type { Mend } from '../contract/game.js';
import { acceptMove, choiceOf, type Move, outcomeOf, seatToMove } from '../engine/choices.js';
import { badNext, type Match } from '../engine/match.js';
import { type MoveSource, playLoop } from '../engine/play-loop.js';
import type { Transition } from '../engine/step.js';
import { unlessForbidden } from '../engine/why-not.js';
import { problemIn, problemOf, refuse, refuseInput } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import type { DecisionLine } from '../record/line-kinds.js';
import type { ParsedRecord } from '../record/parse-record.js';

/** How far a game goes with nobody to stop it, unless told otherwise. */
export const MAX_STEPS = 2_000_000;

/** How far a reader goes. */
export interface ReadLimits {
  /** The step to stop at. Default: the record's end. */
  readonly to?: number | undefined;
  /** How many steps it may take past the last one that the record speaks of. Default: 2,000,000. */
  readonly maxSteps?: number | undefined;
}

/** A decision to play. One that `rewrite` has made may stand on no line. `from` is the version that it was made under. */
export type Recorded = DecisionLine & { readonly line?: number | undefined; readonly from?: number };

/** A step, and the decision of the record that it has used up. */
export interface ReplayedStep extends Transition {
  readonly recorded: Recorded | undefined;
}

/** What is played, and how far. */
export interface DecisionOptions extends ReadLimits {
  /** Played in place of the record's own. */
  readonly decisions?: readonly Recorded[] | undefined;
  /** Whether the game must come to its end, as the recorded one did. Otherwise it stops where the record does. */
  readonly finished?: boolean | undefined;
  /**
   * What to do where a decision does not fit, or none is left: a game's `mend`, or a source that makes every move from
   * there on. By default, and if it gives nothing, the problem is thrown.
   */
  readonly whenUnfit?: ((recorded: Recorded | undefined, match: Match) => Mend | MoveSource) | undefined;
}

const MOST_INSERTS = 1000;

/** The move on a line. One that names no seat is for the first seat that is asked. */
export function moveOfLine(next: Next, { seat, decision }: DecisionLine): Move {
  return { seat: seat ?? seatToMove(next)!, decision };
}

/** Whether this is the problem of a decision that does not fit. */
export const isMisfit = ({ kind }: Problem): boolean => kind === 'illegal' || kind === 'wrongSeat';

/** The outcome in a record's last checkpoint. */
export function recordedOutcome({ checkpoints }: ParsedRecord): Outcome | undefined {
  const outcome = checkpoints.at(-1)?.outcome;
  return outcome && outcomeOf({ ...outcome, kind: 'over' });
}

/** The record's decisions as a source of moves. */
class RecordedMoves {
  /** The decision that the last move has used up. */
  recorded: Recorded | undefined;
  takeOver: MoveSource | undefined;
  readonly #decisions: readonly Recorded[];
  readonly #options: DecisionOptions;
  /** How far an unfinished game is played by whoever has taken over. */
  readonly #lastStep: number;
  #used = 0;
  #inserts = 0;

  constructor(record: ParsedRecord, options: DecisionOptions) {
    const { decisions = record.decisions, finished } = options;
    this.#decisions = decisions;
    this.#options = options;
    this.#lastStep = finished ? Infinity : Math.max(record.checked, decisions.at(-1)?.step ?? decisions.length);
  }

  get areUsedUp(): boolean {
    return this.#used >= this.#decisions.length;
  }

  moveIn(match: Match): Move | undefined {
    const { finished, whenUnfit } = this.#options;
    const step = match.step + 1;
    while (!this.takeOver && (finished || !this.areUsedUp)) {
      const line = this.#decisions[this.#used];
      const move = line && moveOfLine(match.next, line);
      if (move && !whenUnfit) return this.#inPlaceOfLine(move);
      const problem = move
        ? problemOf(() => acceptMove(match, move))
        : badInput('the recorded decisions have run out.');
      if (!problem) return this.#inPlaceOfLine(move!);

      const remedy = whenUnfit?.(line, match);
      const seat = choiceOf(match.next, line?.seat)!.seat;
      if (remedy === undefined || (remedy === 'drop' && !line)) refuse(problem, { step, line: line?.line });
      else if (remedy === 'drop') this.#used++;
      else if (typeof remedy === 'function') this.takeOver = remedy;
      else if (line && 'replace' in remedy)
        return this.#inPlaceOfLine(unlessForbidden(match, { seat, decision: remedy.replace }));
      else if (++this.#inserts > MOST_INSERTS)
        refuseInput(`"mend" has inserted ${MOST_INSERTS} decisions in a row.`, { step });
      else return unlessForbidden(match, { seat, decision: 'insert' in remedy ? remedy.insert : remedy.replace });
    }
    return match.step < this.#lastStep ? this.takeOver?.(match) : undefined;
  }

  #inPlaceOfLine(move: Move): Move {
    this.recorded = this.#decisions[this.#used++];
    this.#inserts = 0;
    return move;
  }
}

/** Plays from this match. If the game gets stuck it throws, with the line of the decision that was being played. */
export function* playDecisions(
  from: Match,
  record: ParsedRecord,
  options: DecisionOptions = {},
): Generator<ReplayedStep> {
  const { to = Infinity, maxSteps = MAX_STEPS, finished } = options;
  const { checked, end = Infinity } = record;
  const moves = new RecordedMoves(record, options);
  const steps = playLoop(from, (now) => moves.moveIn(now), to);
  let match = from;
  let lastRecordedStep = Math.max(checked, from.step);
  while (match.next.kind !== 'over' && match.step < to) {
    if (!finished && match.step >= end && (moves.areUsedUp || moves.takeOver)) break;
    const isAutomatic = match.next.kind === 'auto';
    if ((isAutomatic || moves.takeOver) && match.step - lastRecordedStep >= maxSteps)
      refuse({ kind: 'tooManySteps', maxSteps });
    let taken: IteratorResult<Transition>;
    try {
      taken = steps.next();
    } catch (error) {
      const problem = problemIn(error);
      // An unfinished game that is scripted stops where its draws do.
      if (problem.kind === 'outOfDraws' && isAutomatic && !finished && moves.areUsedUp) break;
      refuse(problem, moves.recorded && { line: moves.recorded.line });
    }
    if (taken.done) break;
    const { before, step, drawn, after } = taken.value;
    const { recorded } = moves;
    moves.recorded = undefined;
    match = after;
    if (recorded) lastRecordedStep = Math.max(checked, step.step);
    yield { before, step, drawn, after, recorded };
  }
  const deadEnd = match.step === to ? undefined : badNext(match);
  if (deadEnd) refuse(deadEnd);
}
