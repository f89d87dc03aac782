/**
 * Steps that change a copy of the state in place, and still give a frozen match. Where rules move items between lists,
 * that is several times quicker than immer's drafts. As with `FastRunner`, a fault that is met here must be met on immer too.
 */
import type { Game } from '../contract/game.js';
import { copy, isJsonObject, type JsonObject } from '../json/json.js';

const ON_COPIES = Symbol('on copies');

/** The same rules, marked so that `takeStep` and `foldEvents` work on copies. */
export const onCopies = (game: Game): Game => Object.assign({ [ON_COPIES]: true }, game);

/** Whether these rules came from `onCopies`. */
export const isOnCopies = (game: Game): boolean => ON_COPIES in game;

/** The changed value, with the old one's parts wherever they are still equal. Later comparisons then skip those. */
function keepUnchanged(old: unknown, changed: unknown): unknown {
  if (typeof old !== 'object' || old === null || Object.isFrozen(changed)) return changed;
  let same = true;
  if (Array.isArray(changed)) {
    if (!Array.isArray(old)) return changed;
    for (let at = 0; at < changed.length; at++) {
      const was: unknown = old[at];
      if (changed[at] !== was) same = (changed[at] = keepUnchanged(was, changed[at])) === was && same;
    }
    return same && old.length === changed.length ? old : changed;
  }
  if (!isJsonObject(changed) || Array.isArray(old)) return changed;
  const keys = Object.keys(old);
  let at = 0;
  for (const key in changed) {
    const was = (old as JsonObject)[key];
    if (changed[key] !== was) same = (changed[key] = keepUnchanged(was, changed[key])) === was && same;
    same &&= keys[at++] === key;
  }
  return same && at === keys.length ? old : changed;
}

/** What immer's `produce` gives. */
export function produceOnCopy(state: unknown, change: (draft: unknown) => void): unknown {
  const own = copy(state);
  change(own);
  return keepUnchanged(state, own);
}
