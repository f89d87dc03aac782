/** What a game's `next` returns: who is asked what, or how the game has ended. */
import type { DeepReadonly } from '../json/json.js';

/** How a game ended. */
export interface Outcome {
  readonly winners: readonly number[];
  readonly scores?: readonly number[] | undefined;
}

/** A seat is asked to pick one of the `legal` decisions. */
export interface Choice<Decision = unknown> {
  readonly kind: 'choice';
  readonly seat: number;
  readonly legal: readonly DeepReadonly<Decision>[];
}

/** What may happen now. Later releases may add kinds and fields. */
export type Next<Decision = unknown> =
  Choice<Decision> | { readonly kind: 'auto' } | ({ readonly kind: 'over' } & Outcome);
