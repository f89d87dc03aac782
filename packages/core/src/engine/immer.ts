import { Immer } from 'immer';
import { notJsonAt } from '../json/limits.js';
import { LAWS } from '../problem/law-names.js';
import { ProblemError, refuse } from '../problem/problem-error.js';

/**
 * An instance of our own, so that no setting made elsewhere in the program changes what a step does. We freeze its result
 * ourselves: that is quicker, and immer freezes nothing inside another `produce`, such as a Redux reducer.
 */
export const immer: Immer = new Immer({ autoFreeze: false, useStrictIteration: false });

/** The path of a Map or a Set in a state. */
function findCollection(value: unknown, seen: Set<unknown> = new Set()): string[] | undefined {
  if (value instanceof Map || value instanceof Set) return [];
  if (typeof value !== 'object' || value === null || seen.has(value)) return undefined;
  seen.add(value);
  for (const [key, field] of Object.entries(value)) {
    const path = findCollection(field, seen);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** The state as `recipe` leaves its draft. */
export function produce(state: unknown, recipe: (draft: unknown) => void): unknown {
  try {
    return immer.produce(state, recipe);
  } catch (error) {
    // immer would advise its plugin for these, with which the state still could not be stored or compared.
    const path = !(error instanceof ProblemError) && findCollection({ state });
    if (path) refuse({ kind: 'brokeLaw', law: LAWS.plainJson, cause: notJsonAt(path) });
    throw error;
  }
}
