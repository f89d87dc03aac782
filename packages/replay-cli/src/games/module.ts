/** Loads the user's own modules: TypeScript or JavaScript, anywhere on disk. */
import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Argument } from 'commander';
import type { Game } from '#core/engine/game';
import { faultOfGame } from '#core/engine/game-shape';
import { badInput } from '#core/engine/problem';
import { readText } from '../files/read.js';
import { orStop, stop } from '../stop.js';
import { BUNDLED, bundledGame } from './bundled.js';

/** Whether this names a module, rather than a bundled game or a bot. */
export function isModulePath(name: string): boolean {
  return /\.m?[jt]s$/i.test(name);
}

/** What a module may import even when it lies outside any project. */
const PROVIDED: Record<string, () => Promise<unknown>> = {
  turnlog: () => import('#core/index'),
  'turnlog/games/monopoly': () => import('#core/games/monopoly/index'),
  'turnlog/games/knights': () => import('#core/games/knights/index'),
  'turnlog/testing': () => import('#core/testing/index'),
  zod: () => import('zod'),
};

/** The names that we supply to this module. A project's own zod comes first, since it may be another version. */
export function providedTo(file: string): string[] {
  try {
    createRequire(resolve(file)).resolve('zod');
    return Object.keys(PROVIDED).filter((name) => name !== 'zod');
  } catch {
    return Object.keys(PROVIDED);
  }
}

const loaded = new Map<string, Promise<unknown>>();

/** A module's default export. Each module is loaded once. */
export function importDefault(file: string): Promise<unknown> {
  if (!loaded.has(file)) loaded.set(file, load(file));
  return loaded.get(file)!;
}

async function load(file: string): Promise<unknown> {
  orStop(readText(file));
  const { createJiti } = await import('jiti');
  const provided = await Promise.all(providedTo(file).map(async (name) => [name, await PROVIDED[name]!()] as const));
  const jiti = createJiti(import.meta.url, {
    virtualModules: Object.fromEntries(provided),
    sourceMaps: true,
    fsCache: false,
  });
  process.setSourceMapsEnabled(true);
  // Standard output is for results, and may be JSON.
  globalThis.console = new Console(process.stderr);
  try {
    return await jiti.import(resolve(file), { default: true });
  } catch (error) {
    const cause = error instanceof Error ? error.message.replace(/\nRequire stack:.*/s, '') : String(error);
    return stop(badInput(`cannot load this module: ${cause.replaceAll(/\s*\n\s*/g, ' ')}`, { file }));
  }
}

/** The argument `<game>`. */
export function gameArgument(): Argument {
  return new Argument('<game>', `${Object.keys(BUNDLED).join(', ')}, or the path of a .ts, .mts, .js or .mjs module`);
}

/** The game that a command names: a bundled one, or the default export of a module. */
export async function loadGame(name: string): Promise<Game> {
  const bundled = bundledGame(name);
  if (bundled) return bundled.load();
  if (!isModulePath(name)) {
    const hint = 'Your own game is the path of a .ts, .mts, .js or .mjs module.';
    stop({ kind: 'unknownName', what: 'game', name, known: Object.keys(BUNDLED), hint });
  }
  const game = await importDefault(name);
  const fault = faultOfGame(game);
  return fault ? stop(badInput(`its default export is not a game: ${fault}`, { file: name })) : (game as Game);
}

/** The game of `--game`, if the flag is given. */
export async function usersGame({ game }: { readonly game?: string | undefined }): Promise<Game | undefined> {
  return game === undefined ? undefined : loadGame(game);
}
