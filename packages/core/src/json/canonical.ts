/** JSON text with sorted keys, so that equal values have equal text. Every digest rests on it. */
import type { JsonObject } from './json.js';

/** Takes a text piece by piece. */
export interface TextSink {
  add(piece: string): void;
}

/** Most strings need no escapes, and testing that is quicker than JSON.stringify. */
function writeString(text: string, out: TextSink): void {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 0x20 || code === 0x22 || code === 0x5c || code > 0x7e) return out.add(JSON.stringify(text));
  }
  out.add('"');
  out.add(text);
  out.add('"');
}

/** An object's keys in order. Events have few, and for those an insertion sort is several times as quick as `sort`. */
function sortedKeys(value: object): string[] {
  const keys = Object.keys(value);
  if (keys.length > 16) return keys.sort();
  for (let sorted = 1; sorted < keys.length; sorted++) {
    const key = keys[sorted]!;
    let at = sorted;
    for (; at > 0 && keys[at - 1]! > key; at--) keys[at] = keys[at - 1]!;
    keys[at] = key;
  }
  return keys;
}

function writeList(items: readonly unknown[], out: TextSink): void {
  out.add('[');
  for (let at = 0; at < items.length; at++) {
    if (at > 0) out.add(',');
    writeCanonical(items[at], out);
  }
  out.add(']');
}

function writeObject(object: JsonObject, out: TextSink): void {
  let isFirst = true;
  out.add('{');
  for (const key of sortedKeys(object)) {
    const field = object[key];
    if (field === undefined) continue;
    if (!isFirst) out.add(',');
    isFirst = false;
    writeString(key, out);
    out.add(':');
    writeCanonical(field, out);
  }
  out.add('}');
}

/** Writes a value's canonical text. A step is hashed piece by piece, which is quicker than putting its text together. */
export function writeCanonical(value: unknown, out: TextSink): void {
  if (typeof value === 'string') writeString(value, out);
  else if (Array.isArray(value)) writeList(value, out);
  else if (typeof value === 'object' && value !== null) writeObject(value as JsonObject, out);
  else if (Number.isFinite(value) || typeof value === 'boolean' || typeof value === 'bigint') out.add(String(value));
  else out.add('null');
}

class Text implements TextSink {
  whole = '';

  add(piece: string): void {
    this.whole += piece;
  }
}

/** A value's canonical text. */
export function canonical(value: unknown): string {
  const text = new Text();
  writeCanonical(value, text);
  return text.whole;
}
