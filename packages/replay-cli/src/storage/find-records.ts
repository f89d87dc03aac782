import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuseInput } from '#core/problem';
import { STANDARD_INPUT, tryTo } from './read-file.js';

/** Whether there is a folder at this path. */
export function isFolder(path: string): boolean {
  try {
    return path !== STANDARD_INPUT && statSync(path).isDirectory();
  } catch {
    // Reading it as a file will say what is wrong with it.
    return false;
  }
}

/** The `.jsonl` files in a folder and its subfolders, in order of name. Finding none ends the command. */
export function recordsIn(folder: string): string[] {
  const names = tryTo('read this folder', folder, () => readdirSync(folder, { recursive: true, encoding: 'utf8' }));
  const files = names
    .filter((name) => /\.jsonl$/i.test(name))
    .sort()
    .map((name) => join(folder, name))
    .filter((file) => !isFolder(file));
  return files.length > 0 ? files : refuseInput('there is no record (*.jsonl) in this folder.', { file: folder });
}

/** These files, and the records in these folders, each once. */
export function findRecords(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => (isFolder(path) ? recordsIn(path) : [path])))];
}
