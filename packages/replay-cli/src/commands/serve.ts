import { createHash } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Command, InvalidArgumentError } from 'commander';
import type { Game } from '#core/contract';
import { problemIn, refuseInput } from '#core/problem';
import { gameArgument, loadGame } from '../games/load-game.js';
import { givenSetup, hasSetupFlags, type SetupFlags, withSetupOptions } from '../games/setup-flags.js';
import { bundleForPage } from '../loader/bundle.js';
import { formatPage } from '../server/format-page.js';
import { GAME_MODULE } from '../server/page-data.js';
import type { Site } from '../site/app.js';
import { Games } from '../site/games.js';
import { Links } from '../site/links.js';
import { Rules } from '../site/rules.js';
import { takeFolder } from '../storage/served-folder.js';
import { reportError } from '../terminal/exit.js';
import { isModulePath, newCommand, stepTimeoutOption, wholeNumber } from '../terminal/flags.js';
import { print, warn } from '../terminal/output.js';

interface Flags extends SetupFlags {
  readonly dir: string;
  readonly port: number;
  readonly host: string;
  readonly url?: string;
  readonly stepTimeout: number;
}

/** It stays the same from run to run, because it is a part of every link. */
const USUAL_PORT = 7421;

function publicAddress(text: string): string {
  if (/^https?:\/\/[^?#]+$/i.test(text) && URL.canParse(text)) return new URL(text).href.replace(/\/+$/, '');
  throw new InvalidArgumentError('It must be an address such as https://games.example.org, with no ? or #.');
}

/** Where others reach this server. One that listens everywhere is named by its address on the network. */
function addressOf({ address, port }: AddressInfo): string {
  const outer = (): string | undefined =>
    Object.values(networkInterfaces())
      .flat()
      .find((one) => one?.family === 'IPv4' && !one.internal)?.address;
  const host = address === '0.0.0.0' || address === '::' ? (outer() ?? '127.0.0.1') : address;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** With no flags there may be none, for a game whose every setup comes with its request. */
function usualSetupOf(game: Game, flags: Flags): Promise<unknown> {
  const setup = givenSetup(game, flags);
  return hasSetupFlags(flags) ? setup : setup.catch((error: unknown) => void problemIn(error));
}

async function pagesOf(name: string, { name: game }: Game, setup: unknown): Promise<Site['pages']> {
  const modules: Record<string, string> = isModulePath(name) ? { [GAME_MODULE]: await bundleForPage(name) } : {};
  const build = createHash('sha256')
    .update(formatPage({ records: [] }, modules))
    .digest('hex');
  return {
    build,
    host: formatPage({ records: [], served: { to: 'host', game, build }, start: { game, setup, seated: {} } }, modules),
    table: formatPage({ records: [], served: { to: 'table', game, build } }, modules),
  };
}

async function serve(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const usualSetup = await usualSetupOf(game, flags);
  const pages = await pagesOf(name, game, usualSetup);
  const links = new Links(await takeFolder(flags.dir));
  const rules = new Rules(name, game, flags.stepTimeout);
  const games = new Games(flags.dir, rules);
  const [{ buildApp }] = await Promise.all([import('../site/app.js'), rules.watch()]);
  const app = await buildApp({ games, links, pages, usualSetup });

  const { host, port } = flags;
  await app.listen({ host, port }).catch(({ code }: NodeJS.ErrnoException) => {
    refuseInput(`cannot listen on port ${port} of ${host} (${code}). Choose another with --port or --host.`);
  });
  const address = addressOf(app.server.address() as AddressInfo);
  links.base = flags.url ?? address;

  // On a machine with much memory, V8 would let a busy server's heap grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  // What one game's code leaves behind must not end the others.
  process.on('uncaughtException', reportError);
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => {
      app.server.close();
      void games.close().then(() => setImmediate(() => process.exit()));
    });
  await print(links.host);
  warn(`That is the host's link: keep it to yourself, and open it to start a game. Ctrl-C stops the server.`);
  if (flags.url !== undefined) warn(`The proxy reaches it on port ${(app.server.address() as AddressInfo).port}.`);
}

const EXAMPLES = [
  'monopoly --dir games',
  './pig.ts --dir games --host 0.0.0.0',
  './pig.ts --dir games --url https://games.example.org',
];

/** `turnlog serve`. */
export const command: Command = newCommand('serve', [], EXAMPLES)
  .description('let people play from their own browsers, and record every game')
  .addArgument(gameArgument())
  .requiredOption('--dir <folder>', 'where the games are kept')
  .option('--port <n>', 'the port; 0 takes any free one', wholeNumber(0, 65_535), USUAL_PORT)
  .option('--host <address>', 'where to listen; 0.0.0.0 is every network', '127.0.0.1')
  .option('--url <public>', 'the address that links begin with, behind a proxy', publicAddress)
  .addOption(stepTimeoutOption(1))
  .action(serve);

withSetupOptions(command);
