/** A module as git has it at some revision. Only what it imports or reads is taken from git, and what says where an import leads. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Plugin } from 'esbuild';
import { parse } from 'jsonc-parser';
import { onExit } from 'signal-exit';
import { formatProblem, ProblemError, refuseInput } from '#core/problem';
import { tryTo } from '../storage/read-file.js';
import { bundleForNode } from './bundle.js';
import { commitOf, filesOf, git, readFromGit } from './git.js';
import { keepBundle } from './import-module.js';
import { ASK_ESBUILD, isOurs } from './packages.js';
import { fill, isInstalled, isWithin, placeInCopy, type Revision } from './revision-files.js';

/** Fills a package.json or a tsconfig.json, and gives the fields that lead to other files. */
function readConfig(revision: Revision, path: string): { name?: unknown; extends?: string | string[] } {
  fill(revision, path);
  return (parse(readFileSync(path, 'utf8')) as object | undefined) ?? {};
}

function fillTsconfig(revision: Revision, path: string): void {
  for (const name of [readConfig(revision, path).extends ?? []].flat()) {
    let base: string;
    try {
      base = createRequire(path).resolve(name);
    } catch {
      continue; // It is not in the commit, and esbuild does without it.
    }
    if (readFileSync(base).length === 0) fillTsconfig(revision, base);
  }
}

/** Lets each package of the commit be imported by its name, unless two have that name. */
function linkWorkspaces(revision: Revision, manifests: readonly string[]): void {
  const names = manifests.map((path) => readConfig(revision, path).name);
  for (const [at, name] of names.entries()) {
    if (typeof name !== 'string' || !/^(@[\w.-]+\/)?\w[\w.-]*$/.test(name)) continue;
    if (names.indexOf(name) !== names.lastIndexOf(name)) continue;
    const link = join(dirname(revision.copy), 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(dirname(manifests[at]!), link, 'junction');
  }
}

/** Gives the copy an empty file for each of the commit's, so that esbuild finds an import as it would have then. */
function layOut(revision: Revision): void {
  const { root, commit, copy } = revision;
  const files = filesOf(root, commit).filter(({ name }) => !isInstalled(name) && isWithin(copy, join(copy, name)));
  for (const { name } of files) mkdirSync(dirname(join(copy, name)), { recursive: true });
  for (const { name, isLink } of files) {
    if (!isLink) writeFileSync(join(copy, name), '', { flag: 'wx' });
    else {
      // A link that leaves the repository is left out, since git does not know what it led to.
      const target = placeInCopy(revision, resolve(root, dirname(name), String(readFromGit(root, commit, name))));
      if (target) symlinkSync(target, join(copy, name));
    }
  }
  const named = (pattern: RegExp): string[] =>
    files.map(({ name }) => join(copy, name)).filter((path) => pattern.test(basename(path)) && existsSync(path));
  linkWorkspaces(revision, named(/^package\.json$/));
  for (const path of named(/^[jt]sconfig\.json$/)) fillTsconfig(revision, path);
}

/** The revision of the repository that a file is in. Its copy goes when the program ends. */
function openRevision(file: string, name: string): Revision {
  const folder = tryTo('read it', file, () => realpathSync(dirname(file)));
  const top = git(folder, ['rev-parse', '--show-toplevel'], `${file} is not in a git repository.`);
  const root = realpathSync(top.toString().trimEnd());
  const commit = commitOf(root, name);
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'turnlog-')));
  onExit(() => rmSync(temporary, { recursive: true, force: true }));
  const revision = { root, commit, copy: join(temporary, 'files') };
  layOut(revision);
  return revision;
}

const readsToday = (what: string): string =>
  `${what} would read the files of today. Import them, or read them with node:fs.`;

/** The source of a module that stands in for node:fs or node:fs/promises. */
function standInForFs(revision: Revision, name: string): string {
  return `import { fsAt } from ${JSON.stringify(new URL('revision-files.js', import.meta.url))};
    module.exports = fsAt(${JSON.stringify(revision)}, require(${JSON.stringify(name)}));`;
}

/** Takes the user's files from the revision, and the packages as they are installed today. Those are bundled too, as they may read a file. */
function filesFromGit(revision: Revision): Plugin {
  const { root, copy } = revision;
  const isOwn = (path: string): boolean =>
    isWithin(root, path) && !isInstalled(path) && !isOurs(path) && !isWithin(copy, path);
  const nearestFolder = (path: string): string => (existsSync(path) ? path : nearestFolder(dirname(path)));
  return {
    name: 'files-from-git',
    setup(builder) {
      builder.onResolve({ filter: /./, namespace: 'fs' }, ({ path }) => ({ path, external: true }));
      builder.onResolve({ filter: /^(node:)?fs(\/promises)?$/ }, ({ path }) => ({ path, namespace: 'fs' }));
      builder.onLoad({ filter: /./, namespace: 'fs' }, ({ path }) => ({ contents: standInForFs(revision, path) }));
      builder.onResolve(
        { filter: /^((node:)?(child_process|module|worker_threads)|node:sqlite)$/ },
        ({ path, importer }) => (isOurs(importer) ? undefined : { errors: [{ text: readsToday(path) }] }),
      );
      builder.onResolve({ filter: /^[\w@]|node_modules/ }, async ({ path: name, kind, resolveDir, pluginData }) => {
        if (pluginData === ASK_ESBUILD || !isWithin(copy, resolveDir)) return undefined;
        const folder = nearestFolder(join(root, relative(copy, resolveDir)));
        const today = await builder.resolve(name, { kind, resolveDir: folder, pluginData: ASK_ESBUILD });
        return today.errors.length > 0 || isOwn(today.path) ? undefined : today;
      });
      builder.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        if (isOwn(path))
          refuseInput(
            `${path} is imported by its full path or by an installed package, so it would be the file of today.`,
          );
        if (!isWithin(copy, path)) return undefined;
        fill(revision, path);
        if (readFileSync(path).includes('getBuiltinModule')) refuseInput(`${path}: ${readsToday('getBuiltinModule')}`);
        return undefined;
      });
    },
  };
}

/** Gives the path under which the module at a revision can be loaded, once `check` has passed it. */
export async function moduleAtRevision(
  file: string,
  name: string,
  check: (path: string) => Promise<unknown>,
): Promise<string> {
  const revision = openRevision(file, name);
  const path = placeInCopy(revision, resolve(file));
  if (!path || !existsSync(path))
    refuseInput(`git has no such file at ${name}, or only a link that leaves the repository.`, { file });
  try {
    keepBundle(path, await bundleForNode(path, [filesFromGit(revision)]));
    await check(path);
    return path;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const cause = formatProblem({ ...error.cause, file: undefined });
    const inRepository = cause.replaceAll(revision.copy + sep, '').replaceAll(relative('.', revision.copy) + sep, '');
    return refuseInput(inRepository, { file: `${file} at ${name}` });
  }
}
