/** A module as git has it at some revision. Nothing in the user's repository is changed. */
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, parse, relative, sep } from 'node:path';
import { onExit } from 'signal-exit';
import { quote, refuseInput } from '#core';
import { tryTo } from '../storage/read-file.js';

/** No hook of the repository runs, and our own index leaves no trace in it. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
];

/** What git prints. If it fails, the command ends with `cause`, and with what git has said. */
function git(cwd: string, args: readonly string[], cause: string, index?: string): string {
  const env = { ...process.env, ...(index && { GIT_INDEX_FILE: index }) };
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  const { error, status, stdout, stderr } = spawnSync('git', [...settings, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) refuseInput(`older rules are read with git, which cannot be run (${error.message}). Is it installed?`);
  return status === 0 ? stdout : refuseInput(`${cause}${stderr && ` Git says: ${stderr.split('\n')[0]}`}`);
}

function foldersAbove(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

/** Gives a copied folder the packages that are installed today. One that is a part of the repository is its old self. */
function linkPackages(modules: string, root: string, copyOf: (path: string) => string): void {
  if (!existsSync(modules)) return;
  mkdirSync(copyOf(modules), { recursive: true });
  for (const name of readdirSync(modules)) {
    const path = join(modules, name);
    if (name.startsWith('@')) linkPackages(path, root, copyOf);
    else if (existsSync(path) && !lstatSync(copyOf(path), { throwIfNoEntry: false })) {
      const real = realpathSync(path);
      const isOwn = (real + sep).startsWith(root + sep) && !relative(root, real).split(sep).includes('node_modules');
      symlinkSync(isOwn ? copyOf(real) : real, copyOf(path), 'junction');
    }
  }
}

/** Copies the whole repository at a revision to a folder that goes when the program ends, and gives the module's path there. */
export function checkOut(file: string, revision: string): string {
  const module = tryTo('read it', file, () => realpathSync(file));
  const top = git(dirname(module), ['rev-parse', '--show-toplevel'], `${file} is not in a git repository.`);
  const root = realpathSync(top.trimEnd());
  const unknown = `git has no revision ${quote(revision)} here. A shallow clone may have to fetch it first.`;
  const resolve = (name: string): string =>
    git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', name], unknown).trim();
  // In two steps, since a suffix would become a part of a search such as ":/the old rules".
  const commit = revision.startsWith('-') ? refuseInput(unknown) : resolve(`${resolve(revision)}^{commit}`);

  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'turnlog-')));
  onExit(() => rmSync(folder, { recursive: true, force: true }));
  // The copy has the same folders above it, as packages may be installed in any of them.
  const copyOf = (path: string): string => join(folder, 'files', relative(parse(path).root, path));
  const [index, failed] = [join(folder, 'index'), `the files of ${revision} cannot be copied.`];
  git(root, ['read-tree', commit], failed, index);
  git(root, ['checkout-index', '--all', `--prefix=${copyOf(root)}${sep}`], failed, index);
  if (!existsSync(copyOf(module))) refuseInput(`git has no such file at ${revision}.`, { file });

  const manifests = git(root, ['ls-files', '-z', '*package.json'], failed, index).split('\0').filter(Boolean);
  const folders = new Set([module, ...manifests.map((path) => join(root, path))].flatMap(foldersAbove));
  for (const above of folders) linkPackages(join(above, 'node_modules'), root, copyOf);
  return copyOf(module);
}
