/** Reading from a git repository. Nothing in it is changed. */
import { spawnSync } from 'node:child_process';
import { quote, refuseInput } from '#core/problem';

/** A hook is given these. They would lead git away from the repository that the file is in. */
const LOCATION = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX)$/;

/** What git prints. If it fails, the command ends with `cause`, and with what git has said. */
export function git(cwd: string, args: readonly string[], cause: string): Buffer {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATION.test(name)));
  const { error, status, stdout, stderr } = spawnSync('git', args, { cwd, env, maxBuffer: Infinity });
  if (error) refuseInput(`older rules are read with git, which cannot be run (${error.message}). Is it installed?`);
  const [said] = stderr.toString().split('\n');
  return status === 0 ? stdout : refuseInput(said ? `${cause} Git says: ${said}` : cause);
}

/** The id of the commit that a revision names. */
export function commitOf(root: string, revision: string): string {
  const unknown = `git has no revision ${quote(revision)} here. A shallow clone may have to fetch it first.`;
  const idOf = (name: string): string =>
    git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', name], unknown).toString().trim();
  // In two steps, since a suffix would become a part of a search such as ":/the old rules".
  return revision.startsWith('-') ? refuseInput(unknown) : idOf(`${idOf(revision)}^{commit}`);
}

/** The files and links of a commit, by their paths from the root. None of them is read. */
export function filesOf(root: string, commit: string): { name: string; isLink: boolean }[] {
  const listing = git(root, ['ls-tree', '-r', '-z', commit], `the files of ${commit} cannot be listed.`).toString();
  const entries = [...listing.matchAll(/(\d+) blob \w+\t([^\0]+)/g)];
  return entries.map(([, mode, name]) => ({ name: name!, isLink: mode === '120000' }));
}

/** A file as a checkout of the commit would have it, or where a link points. */
export function readFromGit(root: string, commit: string, name: string): Buffer {
  return git(root, ['cat-file', '--filters', `${commit}:${name}`], `${name} cannot be read from git.`);
}
