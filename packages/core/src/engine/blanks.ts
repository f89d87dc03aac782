/** Each kind of blank: what it accepts, and how it is sampled, listed, made simpler and worded. */
import type { Blank } from '../contract/forms.js';
import { canonical } from '../json/canonical.js';
import { sameJson } from '../json/json.js';
import { list, quote } from '../problem/format-problem.js';

/** A whole number from `min` to `max`, however wide that is. */
export type Between = (min: number, max: number) => number;

/** A blank's answer in its one fixed form, or what is wrong with it, as the end of a sentence about the blank. */
type Checked = { readonly value: unknown; readonly fault?: undefined } | { readonly fault: string };

type ListBlank = Extract<Blank, { $blank: 'some' | 'ordered' }>;

const keyOf = (item: unknown): unknown => (typeof item === 'object' ? canonical(item) : item);

/** Whether this part of a form is a blank. */
export const isBlank = (part: unknown): part is Blank => typeof part === 'object' && part !== null && '$blank' in part;

/** Whether any answer fits. It throws if the blank makes no sense. */
export function hasAnswer(blank: Blank): boolean {
  if (blank.$blank !== 'range' && !Array.isArray(blank.items))
    throw new Error(`${blank.$blank}(…) needs a list of items`);
  if (blank.$blank === 'oneOf') return blank.items.length > 0;
  const { min, max } = blank;
  if (![min, max, max - min].every(Number.isSafeInteger) || (blank.$blank !== 'range' && min < 0))
    throw new Error(`${blank.$blank}(…) cannot go from ${min} to ${max}: it needs whole numbers`);
  return min <= max;
}

/** What a blank stands for, in words. */
export function describeBlank(blank: Blank): string {
  if (blank.$blank === 'range') return `a whole number from ${blank.min} to ${blank.max}`;
  const items = blank.items.length === 0 ? 'no items' : list(blank.items.map(quote));
  if (blank.$blank === 'oneOf') return `one of ${items}`;
  const size = blank.min >= blank.max ? blank.min : `${blank.min} to ${blank.max}`;
  return `${blank.$blank === 'some' ? 'a' : 'an ordered'} list of ${size} of ${items}`;
}

const TAKEN = Symbol('taken');

/** Marks the first such item as `TAKEN`, and gives its place: -1 if none is left. */
function take(left: unknown[], item: unknown): number {
  const place = typeof item === 'object' ? left.findIndex((other) => sameJson(other, item)) : left.indexOf(item);
  if (place >= 0) left[place] = TAKEN;
  return place;
}

function checkList(blank: ListBlank, given: readonly unknown[]): Checked {
  const { items } = blank;
  const left = [...items];
  const places: number[] = [];
  for (const item of given) {
    const place = take(left, item);
    if (place < 0) {
      const why = take([...items], item) < 0 ? ', which is not on offer' : ' too often';
      return { fault: `has ${quote(item)}${why}: it must be ${describeBlank(blank)}.` };
    }
    places.push(place);
  }
  // The same places, in their order, without the cost of a sort.
  if (blank.$blank === 'some')
    for (let at = 0; at < places.length; at++) places[at] = left.indexOf(TAKEN, at === 0 ? 0 : places[at - 1]! + 1);
  return { value: places.map((place) => items[place]) };
}

/** Checks an answer. */
export function checkAnswer(blank: Blank, given: unknown): Checked {
  if (blank.$blank === 'range') {
    // Adding 0 turns -0 into the 0 that a record would bring back.
    if (Number.isInteger(given) && (given as number) >= blank.min && (given as number) <= blank.max)
      return { value: (given as number) + 0 };
  } else if (blank.$blank === 'oneOf') {
    const place = blank.items.findIndex((item) => sameJson(item, given));
    if (place >= 0) return { value: blank.items[place] };
  } else if (Array.isArray(given) && given.length >= blank.min && given.length <= blank.max)
    return checkList(blank, given);
  return { fault: `must be ${describeBlank(blank)}.` };
}

const inFixedOrder = (blank: ListBlank, items: readonly unknown[]): unknown =>
  (checkList(blank, items) as { value: unknown }).value;

/** A random answer. For a list, each length is as likely as any other. */
export function sampleAnswer(blank: Blank, between: Between): unknown {
  if (blank.$blank === 'range') return between(blank.min, blank.max);
  if (blank.$blank === 'oneOf') return blank.items[between(0, blank.items.length - 1)];
  const { items } = blank;
  // The start of a shuffle. Only the places that it has swapped are kept, so a long list costs no more than a short one.
  const swapped = new Map<number, number>();
  const picked = [];
  for (let place = 0, size = between(blank.min, blank.max); place < size; place++) {
    const other = between(place, items.length - 1);
    picked.push(items[swapped.get(other) ?? other]);
    swapped.set(other, swapped.get(place) ?? place);
  }
  return picked.length > 1 ? inFixedOrder(blank, picked) : picked;
}

/** The different lists of so many items. Unless they are `ordered`, equal items must stand together. */
function* listsOf(items: readonly unknown[], size: number, ordered: boolean): Generator<unknown[]> {
  if (size === 0) return yield [];
  const tried = new Set<unknown>();
  for (const [place, item] of items.entries()) {
    if (!ordered && items.length - place < size) return;
    const key = keyOf(item);
    if (tried.has(key)) continue;
    tried.add(key);
    for (const rest of listsOf(ordered ? items.toSpliced(place, 1) : items.slice(place + 1), size - 1, ordered))
      yield [item, ...rest];
  }
}

/** Every answer, smallest first, each made only when it is asked for. */
export function* everyAnswer(blank: Blank): Generator {
  if (blank.$blank === 'range') for (let value = blank.min; value <= blank.max; value++) yield value;
  else if (blank.$blank === 'oneOf') yield* blank.items;
  else {
    const keys = blank.items.map(keyOf);
    const grouped = blank.items.toSorted((one, other) => keys.indexOf(keyOf(one)) - keys.indexOf(keyOf(other)));
    for (let size = blank.min; size <= blank.max; size++)
      for (const items of listsOf(grouped, size, blank.$blank === 'ordered')) yield inFixedOrder(blank, items);
  }
}

/** Simpler answers than this one, the simplest first: a number nearer to 0, an earlier item, a shorter list. */
export function* simplerAnswers(blank: Blank, given: unknown): Generator {
  if (blank.$blank === 'range') {
    const value = given as number;
    for (let gap = value - Math.max(blank.min, Math.min(0, blank.max)); gap !== 0; gap = Math.trunc(gap / 2))
      yield value - gap;
  } else if (blank.$blank === 'oneOf') {
    const place = blank.items.findIndex((item) => sameJson(item, given));
    yield* blank.items.slice(0, Math.min(3, place));
  } else {
    const items = given as unknown[];
    for (let size = items.length - blank.min; size > 0; size >>= 1)
      for (let at = 0; at + size <= items.length; at += size) yield items.toSpliced(at, size);
  }
}

/** What is left of an answer to another blank: a number pulled into the range, a list without the items that have gone. */
export function nearestAnswer(blank: Blank, given: unknown): unknown {
  if (blank.$blank === 'range')
    return typeof given === 'number' ? Math.min(blank.max, Math.max(blank.min, given)) : given;
  if (blank.$blank === 'oneOf' || !Array.isArray(given)) return given;
  const left = [...blank.items];
  return given.filter((item) => take(left, item) >= 0).slice(0, blank.max);
}
