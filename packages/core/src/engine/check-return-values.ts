/**
 * Handlers, and rules that are no generators, return nothing. These throw if one gives back what was meant to have an effect, and would be lost.
 * Callers test for `undefined` first, which keeps them out of the hot path: it saves a simulation 4 %.
 */
import { isJsonObject } from '../json/json.js';

/** Whether a rule has returned the iterator of a generator. */
export function isGenerator(returned: unknown): returned is Iterator<unknown> {
  const iterator = returned as Partial<IterableIterator<unknown>> | null;
  return typeof iterator?.next === 'function' && iterator[Symbol.iterator] !== undefined;
}

/** A rule may return the state, as `emit` does, but no promise and no events. */
export function checkRuleReturned(returned: unknown, state: unknown, evolve: object): void {
  if (returned instanceof Promise || Symbol.asyncIterator in Object(returned)) {
    Promise.resolve(returned).catch(() => {});
    throw new Error('"decide" and "advance" must not be async');
  }
  const first: unknown = Array.isArray(returned) ? returned[0] : returned;
  if (first !== state && isJsonObject(first) && Object.hasOwn(evolve, first.type as string))
    throw new Error('"decide" and "advance" must pass their events to emit, and not return them');
}

/** A handler may return what it has assigned, as a short arrow function does, but no new state. */
export function checkHandlerReturned(returned: unknown, state: unknown, type: string): void {
  if (returned === state || !isJsonObject(returned) || !isJsonObject(state)) return;
  const keys = Object.keys(state);
  if (keys.length > 0 && keys.every((key) => key in returned && state[key] !== returned))
    throw new Error(`the handler of "${type}" returns a new state. It must change its draft, and return nothing`);
}
