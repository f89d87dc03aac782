/** The files of a commit, in a temporary folder where each stays empty until it is asked for. Older rules import this file. */
import { randomUUID } from 'node:crypto';
import { existsSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { refuseInput } from '#core/problem';
import { readFromGit } from './git.js';

/** A commit of the repository at `root`, and the folder that stands for `root` at that commit. */
export interface Revision {
  readonly root: string;
  readonly commit: string;
  readonly copy: string;
}

/** Whether a file belongs to an installed package. */
export const isInstalled = (path: string): boolean => path.split(/[/\\]/).includes('node_modules');

/** Whether a path is this folder, or lies in it. */
export const isWithin = (folder: string, path: string): boolean => (path + sep).startsWith(folder + sep);

/** The place in the copy of a path of today, if it is in the repository. Links inside that are left for the commit to follow. */
export function placeInCopy(revision: Revision, path: string): string | undefined {
  if (dirname(path) === path) return undefined;
  const above = placeInCopy(revision, dirname(path));
  if (above) return join(above, relative(dirname(path), path));
  const real = existsSync(path) ? realpathSync(path) : path;
  return isWithin(revision.root, real) ? join(revision.copy, relative(revision.root, real)) : undefined;
}

/** Fills a file of the copy from git, if it is still empty. */
export function fill({ root, commit, copy }: Revision, path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > 0) return;
  const real = realpathSync(path);
  // Another thread may be reading it.
  const draft = join(dirname(copy), randomUUID());
  writeFileSync(draft, readFromGit(root, commit, relative(copy, real).replaceAll(sep, '/')));
  renameSync(draft, real);
}

/** The file that older rules get when they ask for this one. */
function fileToRead(revision: Revision, asked: string): string {
  const path = isInstalled(asked) && existsSync(asked) ? realpathSync(asked) : asked;
  if (isInstalled(path)) return path;
  const place = isWithin(revision.copy, path) ? path : placeInCopy(revision, path);
  if (!place)
    refuseInput(`the rules read ${path}, which is outside the repository, so git does not know what it held.`);
  fill(revision, place);
  return place;
}

/** The functions of node:fs and node:fs/promises that look at the path which is their first argument. */
const READERS = /^(access|createReadStream|exists|l?stat|open(dir|AsBlob)?|read(dir|File|link))(Sync)?$/;

/** A copy of node:fs or node:fs/promises that reads the files of the revision. */
export function fsAt(revision: Revision, fs: object): object {
  const redirect = (file: unknown): unknown => {
    if (file instanceof URL) return fileToRead(revision, fileURLToPath(file));
    return typeof file === 'string' || Buffer.isBuffer(file) ? fileToRead(revision, resolve(String(file))) : file;
  };
  const members = Object.entries(fs).map(([name, member]) => {
    if (name === 'promises') return [name, fsAt(revision, member as object)];
    if (!READERS.test(name)) return [name, member];
    const read = member as (...args: unknown[]) => unknown;
    return [name, (file: unknown, ...rest: unknown[]) => read(redirect(file), ...rest)];
  });
  return Object.fromEntries(members) as object;
}
