/** How a frozen state becomes the next one: on a copy where it is small, and else on immer's drafts. */
import { Immer } from 'immer';
import type { Game } from '../contract/game.js';
import { produceOnCopy } from './on-copies.js';
import { withParts } from './with-parts.js';

/**
 * An instance of our own, so that no setting made elsewhere in the program changes what a step does. We freeze its result
 * ourselves: that is quicker, and immer freezes nothing inside another `produce`, such as a Redux reducer.
 */
const immer = new Immer({ autoFreeze: false, useStrictIteration: false });

const ON_IMMER = Symbol('on immer');

/** The same rules, marked so that every step is taken on drafts. `check` holds the two ways to each other. */
export const onImmer = (game: Game): Game => withParts(game, { [ON_IMMER]: true });

/** The handlers of games that call immer themselves, as in `current(draft)`. */
const needDrafts = new WeakSet<object>();

/** If this error says that the game wanted a draft and was given a copy, it gets drafts from now on. Then try again. */
export function switchToDraftsIfNeeded(game: Game, error: unknown): boolean {
  if (!(error instanceof Error) || !error.message.startsWith('[Immer]') || needDrafts.has(game.evolve)) return false;
  return Boolean(needDrafts.add(game.evolve));
}

/** The last state that immer gave. It is not measured again. */
let lastOnImmer: unknown;

/** The state after a change. It shares with the old one all that has not changed. */
export function produce(game: Game, state: unknown, change: (draft: unknown) => void): unknown {
  if (ON_IMMER in game || needDrafts.has(game.evolve)) return immer.produce(state, change);
  return (
    (state === lastOnImmer ? undefined : produceOnCopy(state, change)) ?? (lastOnImmer = immer.produce(state, change))
  );
}
