import type { JsonObject } from '../json/json.js';
import { linesOf } from '../json/text-lines.js';
import { parseJsonLine } from './json-lines.js';
import { kindOf, unknownFields } from './line-kinds.js';
import { parseSeatedLine } from './seated-line.js';

/** On a line of their own, fields with a key such as `draws` would be read as part of the game. Those are wrapped. */
const asOwnLine = (fields: JsonObject): string =>
  JSON.stringify(kindOf(fields) || parseSeatedLine(fields) ? { kept: fields } : fields);

/** The lines and fields of a record that this format does not know, kept for its rewriting. Each is handed out once. */
export class UnknownFields {
  readonly #byLine = new Map<number, { readonly fields: JsonObject; readonly text: string }>();

  constructor(whole: string, format: number) {
    for (const { line, text } of linesOf(whole)) {
      const all = parseJsonLine(text);
      if (typeof all === 'string') continue;
      const fields = unknownFields(all, format);
      if (Object.keys(fields).length > 0)
        this.#byLine.set(line, { fields, text: fields === all ? text : asOwnLine(fields) });
    }
  }

  /** The unknown fields of a line that is being written again. */
  fieldsOf(line: number): JsonObject | undefined {
    const fields = this.#byLine.get(line)?.fields;
    this.#byLine.delete(line);
    return fields;
  }

  /** What is left from above this line, as lines of its own. */
  linesBefore(limit: number): string {
    let lines = '';
    for (const [line, { text }] of this.#byLine) {
      if (line >= limit) break;
      lines += `${text}\n`;
      this.#byLine.delete(line);
    }
    return lines;
  }
}
