/** `--watch`: doing a command's work again whenever the user's modules or their data files change. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { unwatchFile, watchFile } from 'node:fs';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Command } from 'commander';
import { onExit } from 'signal-exit';
import { refuseInput } from '#core/problem';
import { isModulePath } from '../terminal/flags.js';
import { warn } from '../terminal/output.js';
import { quickSeed } from '../terminal/seeds.js';
import { ONE_ROUND, PATHS_FD } from './data-files.js';

/** The modules that a command's arguments and flags name. */
export function modulesOf(command: Command): string[] {
  const typed = [...command.args, ...Object.values(command.opts()).flat()].filter((value) => typeof value === 'string');
  const modules = typed.map((value) => value.replace(/^\d+=/, '')).filter(isModulePath);
  return modules.length > 0 ? modules : refuseInput('--watch needs rules of your own to watch: name their module.');
}

/** The time, to tell one round's output from the next. */
export const timeOfDay = (): string => new Date().toLocaleTimeString('en-GB');

/** Calls `run` now, and again after each change to these modules or to what they import. Calls never overlap. */
export async function watchModules(modules: readonly string[], run: () => Promise<void>): Promise<void> {
  const { context } = await import('esbuild');
  const { SHARED_OPTIONS } = await import('./bundle.js');
  const { leavePackages } = await import('./packages.js');
  const imports = modules.map((file) => `import ${JSON.stringify(resolve(file))};`);
  const watcher = await context({
    ...SHARED_OPTIONS,
    stdin: { contents: imports.join('\n'), resolveDir: '.' },
    external: ['turnlog', 'zod'],
    plugins: [leavePackages, { name: 'run', setup: (builder) => builder.onEnd(run) }],
  });
  await watcher.watch();
}

/** Calls `onChange` when one of the data files changes whose paths a round sends. It gives the way to stop. */
function watchDataFiles(paths: Readable, onChange: () => void): () => void {
  const watched = new Set<string>();
  const lines = createInterface(paths).on('line', (line) => {
    const path = JSON.parse(line) as string;
    if (watched.has(path)) return;
    watched.add(path);
    // Node also calls once for a file that is missing, with no time in either.
    watchFile(path, { interval: 200 }, (now, before) => now.ctimeMs !== before.ctimeMs && onChange());
  });
  return () => {
    lines.removeAllListeners('line');
    for (const path of watched) unwatchFile(path);
  };
}

/** Each round has a process of its own, so that it starts clean, and can be cut short by the next change. */
function runInRounds(command: Command): Promise<void> {
  // With one seed for all rounds, only a change of the rules changes the result.
  const needsSeed = command.options.some(({ long }) => long === '--seed') && command.opts().seed === undefined;
  const args = process.argv.slice(1).toSpliced(2, 0, ...(needsSeed ? ['--seed', quickSeed()] : []));
  let stop = async (): Promise<void> => {};
  onExit(() => void stop());
  let starting = Promise.resolve();
  const again = (): Promise<void> => (starting = starting.then(startRound));

  async function startRound(): Promise<void> {
    await stop();
    warn(`\n── ${timeOfDay()} ──`);
    const env = { ...process.env, [ONE_ROUND]: '1' };
    const round = spawn(process.execPath, [...process.execArgv, ...args], {
      env,
      stdio: ['ignore', 'inherit', 'inherit', 'pipe'],
    });
    const ended = once(round, 'close').then(([status]) => {
      if (!round.killed) warn(`Exit status ${status}. Waiting for a change; Ctrl-C stops.`);
    });
    const unwatch = watchDataFiles(round.stdio[PATHS_FD] as Readable, () => void again());
    stop = () => {
      unwatch();
      round.kill();
      return ended;
    };
  }

  return watchModules(modulesOf(command), again);
}

/** A command's action, which with `--watch` is done again after each change. */
export function watchable<Args extends unknown[]>(
  action: (...args: Args) => Promise<void>,
): (this: Command, ...args: Args) => Promise<void> {
  return function (...args) {
    return this.opts().watch && !process.env[ONE_ROUND] ? runInRounds(this) : action(...args);
  };
}
