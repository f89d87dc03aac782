import { readFileSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { type Either, flatMap, left, mapLeft } from 'fp-ts/lib/Either.js';
import { badInput, placed, type Problem } from '#core/engine/problem';
import { decode } from './decode.js';

/** A failure of the file system, as a problem in the system's own words. */
export function fileProblem(doing: string, file: string, error: unknown): Problem {
  const { errno, message } = error as NodeJS.ErrnoException;
  return badInput(`cannot ${doing}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}.`, { file });
}

/** A file's text. With `mayBeTorn`, half a character at the very end is left out instead of refused. */
export function readText(file: string, options?: { mayBeTorn?: boolean }): Either<Problem, string> {
  let bytes: Buffer;
  try {
    if (statSync(file).isDirectory()) return left(badInput('this is a folder, not a file.', { file }));
    bytes = readFileSync(file);
  } catch (error) {
    return left(fileProblem('read it', file, error));
  }
  return decode(file, bytes, options);
}

/** A file's text as `parse` reads it. Any problem names the file. */
export function readWith<Value>(file: string, parse: (text: string) => Either<Problem, Value>): Either<Problem, Value> {
  return mapLeft((problem: Problem) => placed(problem, { file }))(flatMap(readText(file), parse));
}
