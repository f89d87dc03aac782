import { freeze, type JsonObject } from '../json/json.js';

/**
 * What immer's `produce` gives, for a small state of plain JSON: the rule changes a copy in place, and all that it has left
 * equal is shared with the old state again. Where rules read a board or move items between lists, that is three to five
 * times as quick as drafts. A large state is left to immer, which copies only what changes.
 */

/** A frozen object or list, taken apart. V8 reads and copies these arrays several times faster than what is frozen. */
class Part {
  readonly frozen: object;
  /** None for a list. */
  readonly keys: readonly string[] | undefined;
  /** In order, with a `Part` for each object or list. */
  readonly values: readonly unknown[];
  readonly isFlat: boolean;
  /** What a copy costs, in values. */
  readonly weight: number;

  constructor(whole: object, keys: Part['keys'], values: readonly unknown[]) {
    let weight = 0;
    for (const value of values) if (value instanceof Part) weight += value.weight;
    this.frozen = Object.freeze(whole);
    this.keys = keys;
    this.values = values;
    this.isFlat = weight === 0;
    this.weight = weight + values.length + WEIGHT_OF_AN_OBJECT;
  }
}

const WEIGHT_OF_AN_OBJECT = 16;

/** About where a step of Monopoly, which changes little, becomes quicker on immer. */
const MOST_WEIGHT = 1200;

function thaw({ keys, values, isFlat }: Part): object {
  if (keys === undefined)
    return isFlat ? values.slice() : values.map((value) => (value instanceof Part ? thaw(value) : value));
  const fields: JsonObject = {};
  for (let at = 0; at < keys.length; at++) {
    const value = values[at];
    fields[keys[at]!] = value instanceof Part ? thaw(value) : value;
  }
  return fields;
}

/** Thrown where a state is too large, or holds what a copy would not keep. */
const UNFIT = new Error('this state is left to immer');

/** What may still be taken apart before the state counts as large. */
let room = 0;

/** The part for an object or a list: `old`, if nothing differs from that. What is new gets frozen. */
function partOf(value: object, old: unknown): Part {
  const was = old instanceof Part ? old : undefined;
  const { constructor } = value;
  if ((room -= WEIGHT_OF_AN_OBJECT) < 0) throw UNFIT;
  if (constructor === Array) return partOfList(value as unknown[], was?.keys ? undefined : was);
  if (constructor === Object) return partOfObject(value as JsonObject, was?.keys ? was : undefined);
  throw UNFIT;
}

const NONE: readonly never[] = [];

/** Puts the old object in the place of an equal copy. In what is frozen already, the copy stays. */
function share(whole: object, key: string | number, value: unknown, part: unknown): void {
  if (part instanceof Part && part.frozen !== value && !Reflect.set(whole, key, part.frozen)) freeze(value);
}

function partOfList(list: unknown[], was: Part | undefined): Part {
  if ((room -= list.length) < 0) throw UNFIT;
  const olds = was?.values ?? NONE;
  let values: unknown[] | undefined = was && list.length === olds.length ? undefined : [];
  for (let at = 0; at < list.length; at++) {
    const value = list[at];
    const part = typeof value === 'object' && value !== null ? partOf(value, olds[at]) : value;
    if (values === undefined && !Object.is(part, olds[at])) values = olds.slice(0, at);
    values?.push(part);
  }
  if (values === undefined) return was!;
  for (let at = 0; at < values.length; at++) share(list, at, list[at], values[at]);
  return new Part(list, undefined, values);
}

function partOfObject(object: JsonObject, was: Part | undefined): Part {
  const [olds, oldKeys] = [was?.values ?? NONE, was?.keys ?? NONE];
  let values: unknown[] | undefined = was ? undefined : [];
  let [at, sameKeys] = [0, true];
  for (const key in object) {
    const value = object[key];
    const part = typeof value === 'object' && value !== null ? partOf(value, olds[at]) : value;
    sameKeys &&= key === oldKeys[at];
    if (values === undefined && !(sameKeys && Object.is(part, olds[at]))) values = olds.slice(0, at);
    values?.push(part);
    at++;
  }
  room -= at;
  sameKeys &&= at === oldKeys.length;
  if (values === undefined && sameKeys) return was!;
  values ??= olds.slice(0, at);
  const keys = sameKeys ? oldKeys : Object.keys(object);
  if (!sameKeys && keys.includes('__proto__')) throw UNFIT;
  at = 0;
  for (const key in object) share(object, key, object[key], values[at++]);
  return new Part(object, keys, values);
}

function takeApart(state: unknown, old?: Part): Part | undefined {
  room = MOST_WEIGHT;
  try {
    return typeof state === 'object' && state !== null ? partOf(state, old) : undefined;
  } catch (error) {
    if (error === UNFIT) return undefined;
    throw error;
  }
}

/** The last two states that were met. The next step nearly always starts from one of them. */
let recent: (Part | undefined)[] = [];

/** The state after a change, or nothing if it is left to immer. Then `change` has not been called. */
export function produceOnCopy(state: unknown, change: (draft: unknown) => void): unknown {
  const before = recent[0]?.frozen === state ? recent[0] : recent[1]?.frozen === state ? recent[1] : takeApart(state);
  if (!before) return undefined;
  const own = thaw(before);
  change(own);
  const after = takeApart(own, before);
  recent = [after, before];
  return after ? after.frozen : own;
}
