/** Loads the user's own modules: TypeScript or JavaScript, anywhere on disk. */
import { Console } from 'node:console';
import { createHash } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { refuseInput, unwrap } from '#core/problem';
import { readText, tryTo } from '../storage/read-file.js';
import type { Bundle } from './bundle.js';
import { type DataFiles, noteDataFiles } from './data-files.js';
import { defaultExportOf } from './default-export.js';

/** A module that has run. */
export interface LoadedModule extends Bundle {
  /** Its name in V8's coverage, and for `findSourceMap` of node:module. Each thread has its own. */
  readonly url: string;
  readonly exports: unknown;
  readonly dataFiles: DataFiles;
}

const loaded = new Map<string, Promise<LoadedModule>>();
const keyOf = (file: string): string => `turnlog ${file}`;

/** From now on, this program and the threads that it starts load this bundle for the file. */
export function keepBundle(file: string, bundle: Bundle | undefined): void {
  setEnvironmentData(keyOf(file), bundle as Bundle);
}

/** From now on, each module is loaded anew. */
export function forgetModules(): void {
  for (const file of loaded.keys()) keepBundle(file, undefined);
  loaded.clear();
}

/** Each module is loaded once. If it cannot be, the command ends. */
export function loadModule(file: string): Promise<LoadedModule> {
  if (!loaded.has(file)) loaded.set(file, loadAnew(file));
  return loaded.get(file)!;
}

/** A module's default export. */
export async function importDefault(file: string): Promise<unknown> {
  return defaultExportOf((await loadModule(file)).exports);
}

/**
 * A hash of a module, its imports and its data files, as this thread loaded them. It is the same wherever the same files lie.
 * If the module has read a file since, no hash stands for it, and the command ends.
 */
export async function fingerprintOf(file: string): Promise<string> {
  const { fingerprint, dataFiles } = await loadModule(file);
  if (dataFiles.readLate !== undefined)
    refuseInput(
      `the rules read ${dataFiles.readLate} during a game, so it is not known that every machine has the same. Read it at the top of the module.`,
      { file },
    );
  return createHash('sha256')
    .update(JSON.stringify([fingerprint, dataFiles.digests]))
    .digest('hex');
}

/** Makes this process ready for a user's code. */
function prepareProcess(): void {
  process.setSourceMapsEnabled(true);
  // Standard output is for results, and may be JSON.
  Object.assign(console, new Console(process.stderr));
  syncBuiltinESMExports();
}

async function loadAnew(file: string): Promise<LoadedModule> {
  if (isMainThread) unwrap(await readText(file));
  const kept = getEnvironmentData(keyOf(file)) as Bundle | undefined;
  const bundle = kept ?? (await (await import('./bundle.js')).bundleForNode(file));
  keepBundle(file, bundle);
  prepareProcess();
  const folder = tryTo('write in it', tmpdir(), () => realpathSync(mkdtempSync(join(tmpdir(), 'turnlog-'))));
  const path = join(folder, 'module.mjs');
  const url = pathToFileURL(path).href;
  try {
    writeFileSync(path, bundle.code);
    const dataFiles = noteDataFiles(file);
    const exports: unknown = await import(url);
    dataFiles.isLoaded = true;
    return { ...bundle, url, exports, dataFiles };
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).replaceAll(path, file);
    return refuseInput(`cannot load this module: ${cause.replaceAll(/\s*\n\s*/g, ' ')}`, { file });
  } finally {
    // Node has read the code and its source map by now.
    rmSync(folder, { recursive: true, force: true });
  }
}
