/** From the arguments and flags of `web` to its page. What is wrong with them is said here, and not in the browser. */
import { resolve, sep } from 'node:path';
import { isLeft } from 'fp-ts/lib/Either.js';
import { lawOf, refuseInput, unwrap } from '#core/problem';
import { assertSameGame } from '#core/replay';
import { botNames, playersFromFlags } from '../games/bot-flags.js';
import { usersGame } from '../games/load-game.js';
import { openGameFile } from '../games/open-records.js';
import { hasSetupFlags, type SetupFlags, setupFromFlags } from '../games/setup-flags.js';
import { bundleForPage } from '../loader/bundle.js';
import type { SharedFlags } from '../terminal/flags.js';
import { isModulePath } from '../terminal/flags.js';
import { formatPage } from './format-page.js';
import { GAME_MODULE, type NamedText, type PageData } from './page-data.js';

type Flags = SharedFlags & SetupFlags;

/** A file's name, with as many of its folders as it takes to tell it from the others. */
function shortName(file: string, all: readonly string[], parts: number = 1): string {
  const endOf = (path: string): string => resolve(path).split(sep).slice(-parts).join('/');
  const isShared = all.some((other) => resolve(other) !== resolve(file) && endOf(other) === endOf(file));
  return isShared ? shortName(file, all, parts + 1) : endOf(file);
}

async function checkRecords(records: readonly NamedText[], flags: Flags): Promise<void> {
  const games = [];
  for (const { file, text } of records) {
    const opened = await openGameFile(file, flags, text);
    // Rules that fail before the first step are a failure for the page to show.
    if (isLeft(opened) && lawOf(opened.left)) continue;
    const one = unwrap(opened);
    if ('record' in one) games.push(one.newest);
  }
  assertSameGame(games[0], games[1]);
}

async function startOf(flags: Flags): Promise<PageData['start']> {
  if (!flags.bot && !hasSetupFlags(flags)) return undefined;
  const game = (await usersGame(flags)) ?? refuseInput('say which game the setup and the bots are for, with --game.');
  const setup = await setupFromFlags(game, flags);
  const names = Object.values(botNames(flags));
  const seated = await playersFromFlags(game, game.seats(setup).length, flags, (module) => shortName(module, names));
  return { game: game.name, ...(hasSetupFlags(flags) && { setup }), seated };
}

/** The page with these records, and the game, setup and bots of the flags. */
export async function gatherPage(records: readonly NamedText[], flags: Flags, built?: number): Promise<string> {
  await usersGame(flags);
  await checkRecords(records, flags);
  const start = await startOf(flags);
  const bots = Object.values(botNames(flags));
  const modules: Record<string, string> = {};
  if (flags.game !== undefined && isModulePath(flags.game)) modules[GAME_MODULE] = await bundleForPage(flags.game);
  for (const bot of bots.filter(isModulePath)) modules[shortName(bot, bots)] = await bundleForPage(bot);
  const files = records.map(({ file }) => file);
  const named = records.map(({ file, text }) => ({ file: shortName(file, files), text }));
  return formatPage({ records: named, maxSteps: flags.maxSteps, start, built }, modules);
}
