/** From a name on the command line to the rules: a bundled game, or the user's own module. */
import { isModuleNamespaceObject } from 'node:util/types';
import { Argument } from 'commander';
import { faultOfGame, type Game } from '#core/contract';
import { BUNDLED_NAMES } from '#core/games';
import { quote, refuse, refuseInput } from '#core/problem';
import type { Variant } from '#core/tools';
import { importDefault } from '../loader/import-module.js';
import type { SharedFlags } from '../terminal/flags.js';
import { isModulePath } from '../terminal/flags.js';
import { BUNDLED } from './bundled.js';

/** The argument `<game>`. */
export function gameArgument(): Argument {
  return new Argument('<game>', `${BUNDLED_NAMES.join(', ')}, or the path of a TypeScript or JavaScript module`);
}

/** The game that a command names: a bundled one, or the default export of a module. */
export async function loadGame(name: string): Promise<Game> {
  const bundled = BUNDLED.get(name);
  if (bundled) return bundled.load();
  if (!isModulePath(name)) {
    const hint = 'Your own game is the path of a TypeScript or JavaScript module.';
    refuse({ kind: 'unknownName', what: 'game', name, known: BUNDLED_NAMES, hint });
  }
  const game = await importDefault(name);
  const fault = faultOfGame(game);
  if (!fault) return game as Game;
  return refuseInput(
    isModuleNamespaceObject(game)
      ? 'it has no default export. Write: export default defineGame({ … })'
      : `its default export is not a game: ${fault}`,
    { file: name },
  );
}

/** The path of a copy of this game's module as git has it at a revision. It is known to load. */
export async function gameAtRevision(name: string, revision: string): Promise<string> {
  if (!isModulePath(name)) refuseInput(`only your own module can be read from git, and ${quote(name)} is none.`);
  return (await import('../loader/git-revision.js')).moduleAtRevision(name, revision, loadGame);
}

/** The game of `--game`, if the flag is given. */
export async function usersGame({ game }: Pick<SharedFlags, 'game'>): Promise<Game | undefined> {
  return game === undefined ? undefined : loadGame(game);
}

/** The variant that `--with` and `--with-game` ask for, if they ask for one. */
export async function variantFromFlags(flags: SharedFlags): Promise<Variant | undefined> {
  const withGame = await usersGame({ game: flags.withGame });
  return flags.with || withGame ? { with: flags.with, withGame } : undefined;
}
