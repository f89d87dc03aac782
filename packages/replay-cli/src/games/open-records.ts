/** Finding and opening records. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Either, flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import {
  badInput,
  BUNDLED_NAMES,
  endlessPlay,
  formatProblem,
  type Game,
  type OpenRecord,
  openRecord,
  parseRecord,
  placed,
  type Problem,
  type ReadLimits,
  refuse,
  rulesFor,
  warningsOf,
} from '#core';
import { fileProblem, readText } from '../storage/read-file.js';
import { warn } from '../terminal/output.js';
import { BUNDLED } from './bundled.js';

/** Whether there is a folder at this path. */
export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a file will say what is wrong with it.
    return false;
  }
}

/** The `.jsonl` files in a folder and its subfolders, in order of name. Finding none ends the command. */
export function recordsIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  } catch (error) {
    refuse(fileProblem('read this folder', folder, error));
  }
  const files = names
    .filter((name) => /\.jsonl$/i.test(name))
    .sort()
    .map((name) => join(folder, name))
    .filter((file) => !isFolder(file));
  return files.length > 0 ? files : refuse(badInput('there is no record (*.jsonl) in this folder.', { file: folder }));
}

/** These files, and the records in these folders, each once. */
export function findRecords(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => (isFolder(path) ? recordsIn(path) : [path])))];
}

/** A record file that is ready to be played again. */
export interface OpenFile extends OpenRecord {
  readonly text: string;
  /** The newest version of its rules. */
  readonly newest: Game;
}

/** Reads a record, and finds its rules: in the user's game if it has that name, else among the bundled ones. With `limits`, it refuses endlessPlay play at once. */
export async function openFile(
  file: string,
  usersGame: Game | undefined,
  limits?: ReadLimits,
): Promise<Either<Problem, OpenFile>> {
  const text = readText(file, 'record');
  return isLeft(text) ? text : openFileText(file, text.right, usersGame, limits);
}

/** `openFile`, for a file that has been read. A pipe could not be read again. */
export async function openFileText(
  file: string,
  text: string,
  usersGame: Game | undefined,
  limits?: ReadLimits,
): Promise<Either<Problem, OpenFile>> {
  const record = parseRecord(text);
  if (isLeft(record)) return left(placed(record.left, { file }));
  const { header } = record.right;
  for (const warning of warningsOf(record.right)) warn(formatProblem(placed(warning, { file })));

  const games = [usersGame, await BUNDLED.get(header.game)?.load()].filter((game) => game !== undefined);
  const opened = flatMap(rulesFor(record.right, games, BUNDLED_NAMES), (newest) =>
    flatMap(openRecord(newest, record.right), (open) => right({ ...open, newest, text })),
  );
  const problem = isLeft(opened) ? opened.left : limits && endlessPlay(opened.right, limits);
  return problem ? left(placed(problem, { file })) : opened;
}
