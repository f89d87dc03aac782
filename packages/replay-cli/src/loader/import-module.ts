/** Loads the user's own modules: TypeScript or JavaScript, anywhere on disk. */
import { Console } from 'node:console';
import { findSourceMap, type SourceOrigin } from 'node:module';
import { fileURLToPath } from 'node:url';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { refuseInput, unwrap } from '#core';
import { readText } from '../storage/read-file.js';
import { defaultExportOf } from './default-export.js';

/** Whether this names a module, rather than a bundled game or a bot. */
export function isModulePath(name: string): boolean {
  return /\.m?[jt]s$/i.test(name);
}

const loaded = new Map<string, Promise<unknown>>();

/** A module's default export. Each module is loaded once. */
export function importDefault(file: string): Promise<unknown> {
  if (!loaded.has(file)) loaded.set(file, importAnew(file));
  return loaded.get(file)!;
}

/** Node reads the source map of a data URL, but does not use it for stack traces. */
function placeInSource(place: string, url: string, line: string, column: string): string {
  const origin: Partial<SourceOrigin> = findSourceMap(url)?.findOrigin(Number(line), Number(column)) ?? {};
  return origin.fileName ? `${fileURLToPath(origin.fileName)}:${origin.lineNumber}:${origin.columnNumber}` : place;
}

async function importAnew(file: string): Promise<unknown> {
  // A thread is handed the code that the program has already bundled.
  const key = `turnlog ${file}`;
  const known = getEnvironmentData(key) as string | undefined;
  if (!known) unwrap(readText(file));
  const code = known ?? (await (await import('./bundle.js')).bundle(file, 'node'));
  setEnvironmentData(key, code);
  process.setSourceMapsEnabled(true);
  Error.prepareStackTrace = (error, frames) =>
    [error, ...frames]
      .map(String)
      .join('\n    at ')
      .replaceAll(/(turnlog:\S+):(\d+):(\d+)/g, placeInSource);
  // Standard output is for results, and may be JSON.
  globalThis.console = new Console(process.stderr);
  try {
    // Node finds a source map only under a name with "://" in it.
    const named = `${code}//# sourceURL=turnlog://module/${encodeURIComponent(file)}`;
    return defaultExportOf(await import(`data:text/javascript;base64,${Buffer.from(named).toString('base64')}`));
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
