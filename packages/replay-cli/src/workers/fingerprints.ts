/** How the two ends of a queue know that they run the same code. */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { fingerprintOf } from '../loader/import-module.js';
import { version } from '../storage/package-version.js';
import { isModulePath } from '../terminal/flags.js';

/** The version, with a hash of the built command, since two builds may share a version. */
export function thisTurnlog(): string {
  const folder = new URL('.', import.meta.url);
  const hash = createHash('sha256');
  for (const file of readdirSync(folder).toSorted())
    if (file.endsWith('.js')) hash.update(readFileSync(new URL(file, folder)));
  return `${version} (build ${hash.digest('hex').slice(0, 12)})`;
}

/** What stands for a game's rules and bots. Those of a bundled game are part of turnlog, so its name will do. */
export async function rulesIn(source: string): Promise<string> {
  return isModulePath(source) ? fingerprintOf(source) : source;
}
