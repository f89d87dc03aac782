/** Compares all that a server sends to a seat in two games, as text: what `stepsFor` and `viewFor` give. */
import { givenTo, tell } from '../engine/secrets.js';
import type { Transition } from '../engine/step.js';
import { type JsonObject, sameJson } from '../json/json.js';
import type { Path } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import { firstDifference } from './repeating.js';

/** A difference that a seat can see, and the part of the game that makes it. */
export interface Told {
  readonly where: string;
  readonly part: 'redact' | 'view' | 'order' | 'next' | 'question' | 'canUndo';
}

/** Where two equal values first have their keys in another order, if they do. */
function otherOrder(a: unknown, b: unknown): { path: Path; keys: string[]; otherKeys: string[] } | undefined {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return undefined;
  if (Array.isArray(a)) {
    for (let at = 0; at < a.length; at++) {
      const inner = otherOrder(a[at], (b as unknown[])[at]);
      if (inner) return { ...inner, path: [at, ...inner.path] };
    }
    return undefined;
  }
  const [keys, otherKeys] = [Object.keys(a), Object.keys(b)];
  if (keys.some((key, at) => key !== otherKeys[at])) return { path: [], keys, otherKeys };
  for (const key of keys) {
    const inner = otherOrder((a as JsonObject)[key], (b as JsonObject)[key]);
    if (inner) return { ...inner, path: [key, ...inner.path] };
  }
  return undefined;
}

function differenceInOrder(a: object, b: object): Told | undefined {
  const found = otherOrder(a, b);
  if (!found) return undefined;
  const { path, keys, otherKeys } = found;
  return {
    where: `the order of the keys of ${path.join('.')}: ${quote(keys)} against ${quote(otherKeys)}`,
    part: 'order',
  };
}

function differenceInSteps(seat: number | null, one: Transition, other: Transition): Told | undefined {
  const [told, otherTold] = [tell(one, seat), tell(other, seat)];
  if (sameJson(told, otherTold)) return differenceInOrder(told, otherTold);
  const at = [...told.events, undefined].findIndex((event, index) => !sameJson(event, otherTold.events[index]));
  if (at < 0) return { where: `the step's ${firstDifference(told, otherTold)}`, part: 'next' };
  const [event, otherEvent] = [told.events[at], otherTold.events[at]];
  return { where: `the event ${firstDifference(event, otherEvent, [(event ?? otherEvent)!.type])}`, part: 'redact' };
}

function differenceInViews(seat: number | null, one: Transition, other: Transition): Told | undefined {
  const [given, otherGiven] = [givenTo(one.after, seat), givenTo(other.after, seat)];
  const where = firstDifference(given, otherGiven);
  if (where === undefined) return differenceInOrder(given, otherGiven);
  return { where, part: where.startsWith('view') ? 'view' : 'next' };
}

/** The first thing that a seat is sent otherwise after two steps. `undoers` are the seats that may then undo. */
export function differenceFor(
  seat: number | null,
  one: Transition,
  other: Transition,
  undoers: readonly (number | undefined)[],
): Told | undefined {
  const told = differenceInSteps(seat, one, other) ?? differenceInViews(seat, one, other);
  const [canUndo, canInOther] = [undoers[0] === seat, undoers[1] === seat];
  // Nobody is told `canUndo` until the automatic steps are over.
  if (told || canUndo === canInOther || one.after.next.kind === 'auto') return told;
  return { where: `canUndo: ${canUndo} against ${canInOther}`, part: 'canUndo' };
}
