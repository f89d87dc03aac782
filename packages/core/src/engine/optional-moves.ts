/** The optional moves since the last move that the game waited for. They follow from the record, so a loaded game has them too. */
import type { Next } from '../contract/choice.js';
import { freeze, sameJson } from '../json/json.js';
import { findDecision, type Move, optionalIn, waitedFor } from './choices.js';

/** A seat's optional move, with all the seats that could have made one in that step. */
export interface OptionalMove {
  readonly step: number;
  readonly seat: number;
  readonly offered: readonly number[];
}

/** The one empty list, which the fast runner tells by its identity. */
export const NO_OPTIONAL_MOVES: readonly OptionalMove[] = Object.freeze([]);

/** The seats that have an optional choice, each once. */
export function seatsOffered(next: Next): number[] {
  return [...new Set(optionalIn(next).map(({ seat }) => seat))];
}

/**
 * The list after a legal move that begins a rule. Answers inside a rule leave it as it is: if the reply to an offer
 * emptied it, a bot could offer again for ever.
 */
export function optionalMovesAfter(
  made: readonly OptionalMove[],
  next: Next,
  { seat, decision }: Move,
  step: number,
): readonly OptionalMove[] {
  if (optionalIn(next).length === 0) return NO_OPTIONAL_MOVES;
  if (waitedFor(next).some((choice) => choice.seat === seat && findDecision(choice, decision) !== undefined))
    return NO_OPTIONAL_MOVES;
  const offered = seatsOffered(next);
  const isRepeat = made.some((other) => other.seat === seat && sameJson(other.offered, offered));
  return isRepeat ? made : freeze([...made, { step, seat, offered }]);
}
