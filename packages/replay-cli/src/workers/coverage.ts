/** V8's block coverage of a user's module, on the thread that runs it. */
import { type Profiler, Session } from 'node:inspector/promises';
import { check } from '#core/tools/check';
import { loadGame } from '../games/load-game.js';
import { loadModule } from '../loader/import-module.js';

/** How often each function and block of a module has run. */
export type Coverage = readonly Profiler.FunctionCoverage[];

let session: Session | undefined;

/**
 * V8 counts only in code that it compiles from now on, so this comes before the module is loaded. Counting slows the engine
 * too, by about a tenth, so a few steps of a bundled game have that compiled first.
 */
export async function startCoverage(): Promise<void> {
  if (session) return;
  check(await loadGame('knights'), { runs: 1, maxSteps: 20 });
  session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  // Without counts, V8 tells of a function only once.
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
}

/** What has run of this module since it was last asked. */
export async function takeCoverage(file: string): Promise<Coverage> {
  const { url } = await loadModule(file);
  const { result } = await session!.post('Profiler.takePreciseCoverage');
  return result.find((script) => script.url === url)?.functions ?? [];
}
