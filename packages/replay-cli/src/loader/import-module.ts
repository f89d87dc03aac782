/** Loads the user's own modules: TypeScript or JavaScript, anywhere on disk. */
import { Console } from 'node:console';
import { createRequire, findSourceMap, isBuiltin, type SourceOrigin, syncBuiltinESMExports } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { refuseInput, unwrap } from '#core';
import { readText } from '../storage/read-file.js';
import { defaultExportOf } from './default-export.js';

/** Whether this names a module, rather than a bundled game or a bot. */
export function isModulePath(name: string): boolean {
  return /\.m?[jt]s$/i.test(name);
}

const loaded = new Map<string, Promise<unknown>>();
const keyOf = (file: string): string => `turnlog ${file}`;

function importOnce(file: string): Promise<unknown> {
  if (!loaded.has(file)) loaded.set(file, importAnew(file));
  return loaded.get(file)!;
}

/** From now on, each module is loaded anew. */
export function forgetModules(): void {
  for (const file of loaded.keys()) setEnvironmentData(keyOf(file), undefined as never);
  loaded.clear();
}

/** A module's default export. Each module is loaded once. */
export async function importDefault(file: string): Promise<unknown> {
  if (isMainThread && !loaded.has(file)) unwrap(readText(file));
  return defaultExportOf(await importOnce(file));
}

/** What stands for `import.meta` in a bundled file, with the file's own `require` and `import`. */
function turnlogMetaOf(filename: string): object {
  const url = pathToFileURL(filename).href;
  const require = createRequire(filename);
  const isPath = (name: string): boolean => /^(\.|\/|file:)/.test(name);
  const resolve = (name: string): string =>
    isBuiltin(name) ? name : (isPath(name) ? new URL(name, url) : pathToFileURL(require.resolve(name))).href;
  const load = async (name: string): Promise<unknown> =>
    isPath(name) ? importOnce(fileURLToPath(resolve(name))) : import(resolve(name));
  return { url, filename, dirname: dirname(filename), env: process.env, resolve, require, import: load };
}

/** Node reads the source map of a data URL, but does not use it for stack traces. */
function placeInSource(place: string, url: string, line: string, column: string): string {
  const origin: Partial<SourceOrigin> = findSourceMap(url)?.findOrigin(Number(line), Number(column)) ?? {};
  return origin.fileName ? `${fileURLToPath(origin.fileName)}:${origin.lineNumber}:${origin.columnNumber}` : place;
}

/** Makes this process ready for a user's code. */
function prepareProcess(): void {
  Object.assign(globalThis, { turnlogMetaOf });
  process.setSourceMapsEnabled(true);
  Error.prepareStackTrace = (error, frames) =>
    [error, ...frames]
      .map(String)
      .join('\n    at ')
      .replaceAll(/(turnlog:\S+):(\d+):(\d+)/g, placeInSource);
  // Standard output is for results, and may be JSON.
  Object.assign(console, new Console(process.stderr));
  syncBuiltinESMExports();
}

async function importAnew(file: string): Promise<unknown> {
  // A thread is handed the code that the program has already bundled.
  const key = keyOf(file);
  const code =
    (getEnvironmentData(key) as string | undefined) ?? (await (await import('./bundle.js')).bundle(file, 'node'));
  setEnvironmentData(key, code);
  prepareProcess();
  try {
    // Node finds a source map only under a name with "://" in it.
    const named = `${code}//# sourceURL=turnlog://module/${encodeURIComponent(file)}`;
    return await import(`data:text/javascript;base64,${Buffer.from(named).toString('base64')}`);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return refuseInput(
      `cannot load this module: ${cause.replaceAll(/\s*\n\s*/g, ' ').replaceAll(/data:text\S+/g, file)}`,
      {
        file,
      },
    );
  }
}
