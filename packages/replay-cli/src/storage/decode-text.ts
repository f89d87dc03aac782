import { left, right } from 'fp-ts/lib/Either.js';
import { badInput, type OrProblem } from '#core/problem';

/** The most bytes that a file may have. An event log counts as a record. */
export const MAX_BYTES = { record: 200_000_000, other: 10_000_000 } as const;

/** Throws if a record of this many bytes could not be read again. */
export function checkRecordSize(bytes: number): void {
  if (bytes > MAX_BYTES.record) throw new Error(`the limit for a record is ${MAX_BYTES.record / 1e6} MB`);
}

export type FileKind = keyof typeof MAX_BYTES;

/** A file's bytes as text. A record may be torn, so half a character at its very end is left out, not refused. */
export function decode(file: string, bytes: Uint8Array, kind: FileKind): OrProblem<string> {
  const limit = MAX_BYTES[kind];
  if (bytes.length > limit) return left(badInput(`this file is too large: the limit is ${limit / 1e6} MB.`, { file }));
  try {
    return right(new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: kind === 'record' }));
  } catch {
    return left(badInput('not UTF-8; save it as UTF-8.', { file }));
  }
}
