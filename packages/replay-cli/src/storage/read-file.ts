import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { flatMap, left, mapLeft } from 'fp-ts/lib/Either.js';
import { badInput, type OrProblem, placed, type Problem, refuse } from '#core';
import { decode, type FileKind, MAX_BYTES } from './decode-text.js';

/** The name that stands for standard input. */
export const STANDARD_INPUT = '-';

let inputIsRead = false;

/** A failure of the file system, as a problem in the system's own words. */
export function fileProblem(doing: string, file: string, error: unknown): Problem {
  const { errno, message } = error as NodeJS.ErrnoException;
  return badInput(`cannot ${doing}: ${getSystemErrorMap().get(errno ?? 0)?.[1] ?? message}.`, { file });
}

/** Does something with a file. If the system refuses, the command ends. */
export function tryTo<Value>(doing: string, file: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    return refuse(fileProblem(doing, file, error));
  }
}

/** What the system knows of a file, or of standard input. */
export function statsOf(file: string): Stats {
  return file === STANDARD_INPUT ? fstatSync(0) : statSync(file);
}

/** Up to `length` bytes of a file, which may be a pipe or a device that never ends. */
function readStart(file: string, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  const descriptor = file === STANDARD_INPUT ? 0 : openSync(file, 'r');
  try {
    let filled = 0;
    for (let got = 1; got > 0 && filled < length; filled += got) got = readSome(descriptor, bytes.subarray(filled));
    return bytes.subarray(0, filled);
  } finally {
    if (file !== STANDARD_INPUT) closeSync(descriptor);
  }
}

/** Standard input may be set not to block, and then it is up to us to wait for a slow writer. */
function readSome(descriptor: number, into: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, into);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** A file's text. */
export function readText(file: string, kind: FileKind = 'other'): OrProblem<string> {
  if (file === STANDARD_INPUT) {
    if (inputIsRead) return left(badInput('standard input can be read only once, so only one file can be "-".'));
    inputIsRead = true;
  }
  let bytes: Buffer;
  try {
    const stats = statsOf(file);
    if (stats.isDirectory()) return left(badInput('this is a folder, not a file.', { file }));
    bytes = readStart(file, Math.min(stats.isFile() ? stats.size : Infinity, MAX_BYTES[kind] + 1));
  } catch (error) {
    return left(fileProblem('read it', file, error));
  }
  return decode(file, bytes, kind);
}

/** A file's text as `parse` reads it. Any problem names the file. */
export function readWith<Value>(file: string, parse: (text: string) => OrProblem<Value>): OrProblem<Value> {
  return mapLeft((problem: Problem) => placed(problem, { file }))(flatMap(readText(file), parse));
}
