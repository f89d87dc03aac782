import { type Either, left, right } from 'fp-ts/lib/Either.js';
import { badInput, type Problem } from '#core/engine/problem';

/** A file's bytes as text. With `mayBeTorn`, half a character at the very end is left out instead of refused. */
export function decode(
  file: string,
  bytes: Uint8Array,
  { mayBeTorn = false }: { mayBeTorn?: boolean } = {},
): Either<Problem, string> {
  try {
    return right(new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: mayBeTorn }));
  } catch {
    return left(badInput('not UTF-8; save it as UTF-8.', { file }));
  }
}
