/** Places inside a JSON value, and the places at which two values differ. */
import { isJsonObject, type JsonObject, sameJson } from './json.js';

/** Where in a JSON value something is: keys and indexes, from the outside in. */
export type Path = readonly (string | number)[];

/** One place at which two values differ. A side is undefined where it has nothing. */
export interface Difference {
  /** Keys joined by dots. */
  readonly path: string;
  /** What the first value has there. */
  readonly a: unknown;
  /** What the second has. */
  readonly b: unknown;
}

/** The innermost places at which two JSON values differ, in the first one's order. Paths are keys joined by dots. */
export function* differences(
  a: unknown,
  b: unknown,
  path: Path = [],
  skipped?: ReadonlySet<string>,
): Generator<Difference> {
  if (sameJson(a, b) || skipped?.has(path.join('.'))) return;
  const alike = (isJsonObject(a) && isJsonObject(b)) || (Array.isArray(a) && Array.isArray(b));
  if (!alike) return yield { path: path.join('.'), a, b };
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)])) {
    const one = fieldOf(a, key);
    const other = fieldOf(b, key);
    if (one !== other) yield* differences(one, other, [...path, key], skipped);
  }
}

/** A field of an object or an item of an array, and never something inherited, such as `length` or `__proto__`. */
export function fieldOf(value: unknown, key: string | number): unknown {
  const has = typeof value === 'object' && value !== null && Object.prototype.propertyIsEnumerable.call(value, key);
  return has ? (value as JsonObject)[key] : undefined;
}

/** The keys of a path. `players[2].money` will do too. */
export function parsePath(path: string): string[] {
  return (path.includes('[') ? path.replaceAll(/\[(\d+)]/g, '.$1') : path).split('.').filter((key) => key !== '');
}

/** The part of a value at these keys, if there is one. */
export function valueAt(value: unknown, keys: Path): unknown {
  return keys.reduce<unknown>(fieldOf, value);
}
