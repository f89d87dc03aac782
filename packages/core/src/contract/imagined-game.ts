/** What a bot's `imagine()` gives. */
import type { DeepReadonly } from '../json/json.js';
import type { Next } from './choice.js';

/** A game that fits all that one seat knows, to play on in. Nothing that is done here reaches the real game. */
export interface ImaginedGame<State = unknown, Decision = unknown> {
  /** Under `inPlace` it is only lent. */
  readonly state: DeepReadonly<State>;
  readonly next: Next<Decision>;
  /** The number of seats. */
  readonly seats: number;
  /** The steps that have been played here. */
  readonly steps: number;
  /** Takes a move, or with none an automatic step. It throws if the move is not allowed. */
  play(move?: { readonly seat: number; readonly decision: DeepReadonly<Decision> }): void;
  /** A seat's legal decisions, and up to 16 allowed fills of each of its forms. */
  decisions(seat: number): readonly DeepReadonly<Decision>[];
  /** A random decision that is allowed, if one is found. */
  sample(seat: number): DeepReadonly<Decision> | undefined;
  /** What the game's `default` bot decides, or `sample` if it has none. */
  askBot(seat: number): DeepReadonly<Decision> | undefined;
  /** What the game's `evaluate` says, if it has one. */
  evaluate(seat: number): number | undefined;
}
