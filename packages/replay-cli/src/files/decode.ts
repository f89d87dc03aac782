import { type Either, left, right } from 'fp-ts/lib/Either.js';
import { badInput, type Problem } from '#core/engine/problem';

/** The most bytes that a file may have. An event log counts as a record. */
export const MAX_BYTES = { record: 200_000_000, other: 10_000_000 } as const;

/** With `mayBeTorn` the file is a record or an event log: half a character at the very end is left out, not refused. */
export interface TextOptions {
  readonly mayBeTorn?: boolean;
}

/** The size limit of such a file. */
export function maxBytes({ mayBeTorn }: TextOptions): number {
  return mayBeTorn ? MAX_BYTES.record : MAX_BYTES.other;
}

/** A file's bytes as text. */
export function decode(file: string, bytes: Uint8Array, options: TextOptions = {}): Either<Problem, string> {
  const limit = maxBytes(options);
  if (bytes.length > limit) return left(badInput(`this file is too large: the limit is ${limit / 1e6} MB.`, { file }));
  try {
    return right(new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: options.mayBeTorn ?? false }));
  } catch {
    return left(badInput('not UTF-8; save it as UTF-8.', { file }));
  }
}
