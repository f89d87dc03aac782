/** What a choice is: who is asked, and which moves they have. The rest of the code asks here, and reads no field of one. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Next, Outcome } from '../contract/choice.js';
import type { DecisionOf, Game, GameTypes } from '../contract/game.js';
import { copy, type DeepReadonly, freeze, sameJson } from '../json/json.js';
import { refuse } from '../problem/problem-error.js';

/** A seat's decision. With `step`, it is refused at any other step. */
export interface Move<T extends GameTypes = GameTypes> {
  readonly seat: number;
  readonly decision: DecisionOf<T>;
  readonly step?: number | undefined;
}

/** What the game's `next` says. Throws if that is none of its forms. */
export function askNext(game: Game, state: unknown, setup: unknown): Next {
  const next = game.next(state, setup) as Next | undefined;
  if (next?.kind === 'auto') return next;
  if (next?.kind === 'choice' && Array.isArray(next.legal)) return next;
  if (next?.kind === 'over' && Array.isArray(next.winners)) return next;
  throw new Error('"next" must return { kind: "choice", seat, legal }, { kind: "auto" } or { kind: "over", winners }');
}

/** How the game ended, if it has. */
export function outcomeOf(next: Next): Outcome | undefined {
  if (next.kind !== 'over') return undefined;
  return { winners: [...next.winners], ...(next.scores && { scores: [...next.scores] }) };
}

/** The choice that the game waits for, if it waits for one. */
export function choiceOf<Decision>(next: Next<Decision>): Choice<Decision> | undefined {
  return next.kind === 'choice' ? next : undefined;
}

/** The seat that the game waits for, if it waits for one. */
export function seatToMove(next: Next): number | undefined {
  return choiceOf(next)?.seat;
}

/** Every move that may be made now. */
export function legalMoves(next: Next): Move[] {
  const choice = choiceOf(next);
  return choice?.legal.map((decision) => ({ seat: choice.seat, decision })) ?? [];
}

/** One of the choice's decisions, evenly. */
export function sample<Decision>({ legal }: Pick<Choice<Decision>, 'legal'>, draw: Draw): DeepReadonly<Decision> {
  return legal[draw(0, legal.length - 1)]!;
}

/** The decision as the choice lists it, if it does. */
export function findDecision<Decision>(
  { legal }: Choice<Decision>,
  decision: unknown,
): DeepReadonly<Decision> | undefined {
  // Bots mostly return one of the very items, and looking for that is much quicker.
  return legal[legal.indexOf(decision as DeepReadonly<Decision>)] ?? legal.find((other) => sameJson(other, decision));
}

/** The legal move that stands for one from another game, if any does. Shrinking cuts steps out, which moves the turn. */
export function nearestMove(next: Next, move: Move): Move | undefined {
  const choice = choiceOf(next)!;
  const decision = findDecision(choice, move.decision);
  return decision === undefined ? undefined : { seat: choice.seat, decision };
}

/** The move with its decision as `next` lists it, or none for an automatic step. Throws a `ProblemError`. */
export function acceptMove(
  { next, step }: { readonly next: Next; readonly step: number },
  move?: Move,
): Move | undefined {
  if (next.kind === 'over') refuse({ kind: 'gameOver' });
  if (move?.step !== undefined && move.step !== step + 1) refuse({ kind: 'wrongStep', meantFor: move.step });
  if (next.kind === 'auto') return move ? refuse({ kind: 'nobodyAsked' }) : undefined;
  if (!move) refuse({ kind: 'moveNeeded', asked: next.seat });
  if (move.seat !== next.seat) refuse({ kind: 'wrongSeat', seat: move.seat, asked: next.seat });
  const decision = findDecision(next, move.decision);
  if (decision === undefined) refuse({ kind: 'illegal', decision: move.decision, legal: next.legal });
  return { seat: next.seat, decision: freeze(copy(decision)) };
}

/** Why nobody could make this choice at a table of so many seats, if that is so. */
export function faultOfChoice(next: Next, seats: number): string | undefined {
  if (next.kind !== 'choice') return undefined;
  if (!isSeat(next.seat, seats)) return `seat ${next.seat} is asked, but does not exist.`;
  return next.legal.length === 0 ? `seat ${next.seat} is asked, but has no legal decision.` : undefined;
}

/** The parts of `next` that hold decisions, which must be plain JSON. */
export function decisionsIn(next: Next): object {
  return { legal: choiceOf(next)?.legal ?? null };
}

/** Whether a table of so many has this seat. */
export function isSeat(seat: number, seats: number): boolean {
  return Number.isInteger(seat) && seat >= 0 && seat < seats;
}
