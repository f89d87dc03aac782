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
  if (Array.isArray(value)) {
    // Of the ways to read a frozen array, V8 is quick only at a spread.
    const items: unknown[] = [...value];
    for (let at = 0; at < items.length; at++) if (typeof items[at] === 'object') items[at] = copy(items[at]);
    return items as T;
  }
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

/** A frozen copy, which nobody can change and which shares nothing with the value. */
export const frozenCopy = <T>(value: T | DeepReadonly<T>): T => freeze(copy<T>(value));

/** A value for people to read: its JSON, but with `NaN`, `undefined` or a `Map` called by their names. */
export function formatValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${Array.from(value, formatValue).join(',')}]`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (!isJsonObject(value)) return `${value.constructor.name} {…}`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${formatValue(field)}`).join(',')}}`;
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
