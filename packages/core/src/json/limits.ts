/** What JSON text cannot hold, and how deeply it may be nested. */
import { isJsonObject, type JsonObject } from './json.js';
import type { Path } from './paths.js';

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

/** What is said of something that `findNonJson` has found. */
export function notJsonAt(path: Path): string {
  return `${path.join('.')} is not plain JSON. Use finite numbers, null, arrays and object literals.`;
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
