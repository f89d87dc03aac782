/**
 * After a pure step, no two places of the state change together, and the state never changes an object of the setup
 * or the module. In place that holds only if no handler shares an object. Looking after every step would cost far more
 * than the step, so each type of event is watched until it has come `CLEAN_STEPS` times without sharing any.
 */
import { copierOf, freeze, sameJson } from '../json/json.js';
import type { Handler, Handlers } from './rule-caller.js';

const CLEAN_STEPS = 16;

/** The size of the cache of handlers, which goes by a type's length and first letter. A map alone cost a tenth more. */
const SLOTS = 512;

function hasObjectTwice(value: unknown, seen: Set<unknown>): boolean {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return false;
  return seen.size === seen.add(value).size || Object.values(value).some((field) => hasObjectTwice(field, seen));
}

/** A game's handlers for the in-place runner. It notes each use of one that is still being watched. */
export class SharingGuard implements Handlers {
  /** Whether `separate` must be called after this step. */
  due = false;
  readonly #handlers: Handlers;
  readonly #cleanSteps = new Map<string, number>();
  readonly #watchedInStep = new Set<string>();
  readonly #types = Array<string>(SLOTS).fill('\0');
  readonly #cached = Array<Handler>(SLOTS).fill(() => {});

  constructor(handlers: Handlers) {
    this.#handlers = handlers;
  }

  get(type: string): Handler {
    const slot = (type.length * 32 + type.charCodeAt(0)) & (SLOTS - 1);
    return this.#types[slot] === type ? this.#cached[slot]! : this.#find(type, slot);
  }

  /**
   * A copy of the state that shares nothing. The old one is frozen, as after a pure step, so that a later change to an object
   * from elsewhere throws. `read` gets the copy, and must leave it as it is.
   */
  separate<State>(state: State, read: (state: State) => unknown): State {
    const shares = hasObjectTwice(state, new Set());
    const own = copierOf(freeze(state))();
    read(own);
    if (!sameJson(own, state)) throw new Error('"next" changes the state');
    for (const type of this.#watchedInStep)
      this.#cleanSteps.set(type, shares ? -Infinity : (this.#cleanSteps.get(type) ?? 0) + 1);
    this.#watchedInStep.clear();
    this.due = false;
    return own;
  }

  #find(type: string, slot: number): Handler {
    const handler = this.#handlers.get(type);
    if ((this.#cleanSteps.get(type) ?? 0) >= CLEAN_STEPS) [this.#types[slot], this.#cached[slot]] = [type, handler];
    else this.due = Boolean(this.#watchedInStep.add(type));
    return handler;
  }
}
