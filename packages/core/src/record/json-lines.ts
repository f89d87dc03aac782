/** JSON Lines, the form of records and of event logs, and its limits. */
import { isJsonObject, type JsonObject } from '../json/json.js';
import { MAX_DEPTH, textNestedTooDeep } from '../json/limits.js';
import { linesOf, MAX_LINE } from '../json/text-lines.js';
import { badInput, type Problem } from '../problem/problem.js';

/** More than turnlog writes within the limit of a file's size. */
const MOST_LINES = 10_000_000;

/** What `parseJsonLine` says of a line that is no JSON. A last line may then only be torn. */
export const NOT_JSON = 'this line is not JSON, so the file is damaged. Mend the line, or restore the file.';

/** The limit that a line is past, if any. Readers and writers both ask. */
export function limitPassed(text: string): string | undefined {
  if (text.length > MAX_LINE) return `this line is too long: the limit is ${MAX_LINE.toLocaleString('en')} characters.`;
  return textNestedTooDeep(text) ? `this line is nested deeper than ${MAX_DEPTH}.` : undefined;
}

/** The first line that is past a limit. Ask before parsing any: the lines above it might fill the memory. */
export function pastLimits(whole: string): Problem | undefined {
  let count = 0;
  for (const { line, text } of linesOf(whole)) {
    const fault =
      ++count > MOST_LINES ? `too many lines: the limit is ${MOST_LINES.toLocaleString('en')}.` : limitPassed(text);
    if (fault) return badInput(fault, { line });
  }
  return undefined;
}

/** The JSON object on a line, or what is wrong with it. */
export function parseJsonLine(text: string): JsonObject | string {
  const fault = limitPassed(text);
  if (fault) return fault;
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    return NOT_JSON;
  }
  return isJsonObject(value) ? value : 'this line is not a JSON object.';
}
