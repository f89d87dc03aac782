/** A folder that is being served. Its server may open any record at any time, so no other turnlog changes one. */
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { refuse, refuseInput } from '#core/problem';
import { isLocked, lock } from './lock.js';
import { fileProblem, tryTo } from './read-file.js';
import { syncNameSoon } from './replace-file.js';

const SECRET_FILE = '.secret';

/** The folders that this process serves. */
const ours = new Set<string>();

/** Makes a file that only its owner can read, whole or not at all. The name must be one that nobody else writes. */
export async function writePrivate(file: string, text: string): Promise<void> {
  const draft = `${file}.draft`;
  try {
    const handle = await open(draft, 'w', 0o600);
    try {
      await handle.writeFile(text);
      await handle.datasync();
    } finally {
      await handle.close();
    }
    await rename(draft, file);
    await syncNameSoon(file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    refuse(fileProblem('write it', file, error));
  }
}

/** Makes the folder if need be, and locks it until this process ends. Gives the secret from which its links are made. */
export async function takeFolder(folder: string): Promise<string> {
  tryTo('make this folder', folder, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  await lock(folder, 'another turnlog is serving this folder. Stop it first, or name another.');
  ours.add(realpathSync(folder));
  const file = join(folder, SECRET_FILE);
  if (!existsSync(file)) await writePrivate(file, `${randomBytes(32).toString('hex')}\n`);
  const secret = tryTo('read it', file, () => readFileSync(file, 'utf8')).trim();
  if (/^[\da-f]{64}$/.test(secret)) return secret;
  return refuseInput('this is not the secret that turnlog wrote. Restore it, or delete it to get new links.', { file });
}

/** Refuses a record that lies in a folder which another process serves. */
export async function assertNotServed(file: string): Promise<void> {
  const folder = dirname(realpathSync(file));
  if (!file.endsWith('.jsonl') || ours.has(folder) || !existsSync(join(folder, SECRET_FILE))) return;
  if (await isLocked(folder)) refuseInput('its folder is being served. Stop turnlog serve first.', { file });
}
