import { createReadStream, fstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { flatMap, left, mapLeft } from 'fp-ts/lib/Either.js';
import { badInput, type OrProblem, placed, type Problem, refuse } from '#core/problem';
import { decode, type FileKind, MAX_BYTES } from './decode-text.js';

/** The name that stands for standard input. */
export const STANDARD_INPUT = '-';

let inputIsRead = false;

/** From now on, standard input may be read once more. */
export function forgetInput(): void {
  inputIsRead = false;
}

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

/** A file's bytes. Of one that is too large, or a pipe that never ends, it reads just enough to tell. */
async function readBytes(file: string, stats: Stats, limit: number): Promise<Buffer> {
  // A stream costs more than a small file does, and a folder may have thousands.
  if (stats.isFile() && stats.size <= limit) return readFileSync(file === STANDARD_INPUT ? 0 : file);
  const chunks: Buffer[] = [];
  let length = 0;
  const stream: AsyncIterable<Buffer> = file === STANDARD_INPUT ? process.stdin : createReadStream(file);
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks);
}

/** A file's text. */
export async function readText(file: string, kind: FileKind = 'other'): Promise<OrProblem<string>> {
  if (file === STANDARD_INPUT) {
    if (inputIsRead) return left(badInput('standard input can be read only once, so only one file can be "-".'));
    inputIsRead = true;
  }
  let bytes: Buffer;
  try {
    const stats = statsOf(file);
    if (stats.isDirectory()) return left(badInput('this is a folder, not a file.', { file }));
    bytes = await readBytes(file, stats, MAX_BYTES[kind]);
  } catch (error) {
    return left(fileProblem('read it', file, error));
  }
  return decode(file, bytes, kind);
}

/** A file's text as `parse` reads it. Any problem names the file. */
export async function readWith<Value>(
  file: string,
  parse: (text: string) => OrProblem<Value>,
): Promise<OrProblem<Value>> {
  return mapLeft((problem: Problem) => placed(problem, { file }))(flatMap(await readText(file), parse));
}
