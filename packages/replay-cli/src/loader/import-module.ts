/** Loads the user's own modules: TypeScript or JavaScript, anywhere on disk. */
import { Console } from 'node:console';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { refuseInput, unwrap } from '#core';
import { readText, tryTo } from '../storage/read-file.js';
import type { Bundle } from './bundle.js';
import { defaultExportOf } from './default-export.js';

/** Whether this names a module, rather than a bundled game or a bot. */
export function isModulePath(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

/** A module that has run. */
export interface LoadedModule extends Bundle {
  /** Its name in V8's coverage, and for `findSourceMap` of node:module. Each thread has its own. */
  readonly url: string;
  readonly exports: unknown;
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

/** A hash of a module and its imports as they were loaded. It is the same wherever the same files lie. */
export async function fingerprintOf(file: string): Promise<string> {
  return (await loadModule(file)).fingerprint;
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
    return { ...bundle, url, exports: await import(url) };
  } catch (error) {
    const cause = (error instanceof Error ? error.message : String(error)).replaceAll(path, file);
    return refuseInput(`cannot load this module: ${cause.replaceAll(/\s*\n\s*/g, ' ')}`, { file });
  } finally {
    // Node has read the code and its source map by now.
    rmSync(folder, { recursive: true, force: true });
  }
}
