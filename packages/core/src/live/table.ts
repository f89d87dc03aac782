/** All that a screen knows of a game in play. */
import type { DecisionOf, GameTypes } from '../contract/game.js';
import type { ToldStep } from '../engine/secrets.js';
import type { OrProblem } from '../problem/problem.js';
import type { SeatView } from './for-a-seat.js';

/** What a table tells. */
export type Seen<T extends GameTypes = GameTypes> = SeatView<T> & {
  /** The last steps up to `step`. Keep those that you had up to `step - steps.length`: the rest were undone, or are told again. */
  readonly steps: readonly ToldStep<T>[];
};

/** One seat's place at a game. What it tells is plain JSON, and holds only what that seat may know. */
export interface Table<T extends GameTypes = GameTypes> {
  /** Tells the story so far, and then each change. Call the result to stop. */
  watch(listener: (seen: Seen<T>) => void): () => void;
  /** Makes a move that is meant for the position last seen. It resolves once the move is stored. */
  move(decision: DecisionOf<T>): Promise<OrProblem<void>>;
  /** Takes back this seat's last decision, from the position last seen. */
  undo(): Promise<OrProblem<void>>;
}
