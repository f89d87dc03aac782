/** `T` with nothing in it assignable, at any depth. */
export type DeepReadonly<T> = T extends object ? { readonly [K in keyof T]: DeepReadonly<T[K]> } : T;

/** A JSON object whose fields are not known yet. */
export type JsonObject = Record<string, unknown>;

/** Whether this is an object literal, as opposed to an array, a class instance or a primitive. */
export function isJsonObject(value: unknown): value is JsonObject {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  // A literal from another realm (a test sandbox, say) has another Object.prototype.
  return prototype === Object.prototype || prototype === null || !Object.getPrototypeOf(prototype);
}

/** A deep copy that can be changed. It reads through immer's drafts, and leaves alone what is not JSON. */
export function copy<T>(value: T | DeepReadonly<T>): T {
  if (Array.isArray(value)) return value.map(copy) as T;
  if (!isJsonObject(value)) return value as T;
  // A loop, because a spread of objects of many shapes is several times slower, and slower again to freeze.
  let result: JsonObject = {};
  for (const key in value) {
    const field = value[key];
    if (key === '__proto__') result = { ...result, [key]: copy(field) };
    else result[key] = typeof field === 'object' ? copy(field) : field;
  }
  return result as T;
}

/** Freezes a value at every depth, and returns it. The inside comes first, since V8 walks a frozen array slowly. */
export function freeze<T>(value: T): T {
  // A typed array cannot be frozen. It is left for the law of plain JSON to name.
  if (typeof value !== 'object' || value === null || Object.isFrozen(value) || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) freeze(value[index]);
  else for (const key in value) freeze(value[key]);
  return Object.freeze(value);
}

/** Every digest goes through here. Most strings need no escapes, and testing that is quicker than JSON.stringify. */
function quoted(text: string): string {
  return /^\w*$/.test(text) ? `"${text}"` : JSON.stringify(text);
}

/** JSON text with sorted keys, so that equal values have equal text. */
export function canonical(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Number.isFinite(value) || typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null) return 'null';
  let parts = '';
  if (Array.isArray(value)) {
    for (const item of value) parts += (parts && ',') + canonical(item);
    return `[${parts}]`;
  }
  for (const key of Object.keys(value).sort()) {
    const field = (value as JsonObject)[key];
    if (field !== undefined) parts += `${parts && ','}${quoted(key)}:${canonical(field)}`;
  }
  return `{${parts}}`;
}

/** Whether two values are equal as JSON, whatever their key order. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!sameJson(a[index], b[index])) return false;
    return true;
  }
  for (const key in a) if (!sameJson((a as JsonObject)[key], (b as JsonObject)[key])) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && (b as JsonObject)[key] !== undefined) return false;
  return true;
}

/** Where in a JSON value something is: keys and indexes, from the outside in. */
export type Path = readonly (string | number)[];

/** One place at which two values differ. A side is undefined where it has nothing. */
export interface Difference {
  readonly path: string;
  readonly a: unknown;
  readonly b: unknown;
}

/** The innermost places at which two JSON values differ, in the first one's order. Paths are keys joined by dots. */
export function* differences(a: unknown, b: unknown, path: Path = []): Generator<Difference> {
  if (sameJson(a, b)) return;
  const alike = (isJsonObject(a) && isJsonObject(b)) || (Array.isArray(a) && Array.isArray(b));
  if (!alike) return yield { path: path.join('.'), a, b };
  for (const key of new Set([...Object.keys(a), ...Object.keys(b)]))
    yield* differences(fieldOf(a, key), fieldOf(b, key), [...path, key]);
}

/** A field of an object or an item of an array, and never something inherited, such as `length` or `__proto__`. */
export function fieldOf(value: unknown, key: string | number): unknown {
  const has = typeof value === 'object' && value !== null && Object.prototype.propertyIsEnumerable.call(value, key);
  return has ? (value as JsonObject)[key] : undefined;
}

/** The path of the first thing that JSON text would not bring back as it is, if there is any. What it shares with the `sound` value is not looked at. */
export function findNonJson(
  value: unknown,
  options: { skipUndefined?: boolean } = {},
  sound?: unknown,
): Path | undefined {
  if (value === sound && value !== undefined) return undefined;
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : [];
  if (!Array.isArray(value) && !isJsonObject(value)) return [];
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    const field = (value as JsonObject)[key];
    if (field === undefined && options.skipUndefined && typeof key === 'string') continue;
    const path = findNonJson(field, options, (sound as JsonObject | null | undefined)?.[key]);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** How deeply the JSON in a setup or a record may be nested. */
export const MAX_DEPTH = 100;

/** Whether arrays and objects are nested more than `depth` deep. */
export function nestedTooDeep(value: unknown, depth: number = MAX_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((field) => nestedTooDeep(field, depth - 1));
}

/** `nestedTooDeep` for JSON text, to be asked first: parsing millions of open brackets would fill the memory. */
export function textNestedTooDeep(text: string): boolean {
  if (text.length <= 2 * MAX_DEPTH) return false;
  let depth = 0;
  let inString = false;
  for (let at = 0; at < text.length && depth <= MAX_DEPTH; at++) {
    const char = text[at];
    if (char === '"') inString = !inString;
    else if (inString) at += char === '\\' ? 1 : 0;
    else if (char === '[' || char === '{') depth++;
    else if (char === ']' || char === '}') depth--;
  }
  return depth > MAX_DEPTH;
}

/** The value of a JSON text. Nothing, if it is not JSON or is nested too deep. */
export function parseJson(text: string): unknown {
  try {
    return textNestedTooDeep(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
