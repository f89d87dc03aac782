/** Which bot, if any, plays each seat. */
import { basename } from 'node:path';
import { isLeft } from 'fp-ts/lib/Either.js';
import { assertSeating, findBot, type SeatBots, type Seating, usualBot } from '#core/bots';
import { type Bot, type Game, type OutOfTurnBot, whyNoBot } from '#core/contract';
import { botsOfSeats, playerNamed, type Recording } from '#core/live';
import { formatProblem, quote, refuseInput } from '#core/problem';
import type { Player, Seated } from '#core/record';
import { importDefault } from '../loader/import-module.js';
import type { SharedFlags } from '../terminal/flags.js';
import { isModulePath } from '../terminal/flags.js';

type SeatingFlags = Pick<SharedFlags, 'bot' | 'auto'>;

async function loadBot(name: string): Promise<Seating[number]> {
  if (!isModulePath(name)) return name;
  const bot = await importDefault(name);
  const fault = whyNoBot(bot);
  return fault ? refuseInput(`its default export is not a bot: ${fault}`, { file: name }) : (bot as Bot | OutOfTurnBot);
}

/** What `--bot` says for each seat: a bot's name, or the path of its module. */
export function botNames({ bot = [] }: SeatingFlags): Record<number, string> {
  return Object.fromEntries(
    bot.map((flag) => {
      const [, seat, name] =
        /^(\d+)=(.+)$/s.exec(flag) ??
        refuseInput(`--bot ${quote(flag)} must be SEAT=NAME or SEAT=MODULE, with a seat from 0.`);
      return [Number(seat), name!];
    }),
  );
}

/** The bots that `--bot` asks for, by seat: names as they are, and modules loaded. */
export async function botsFromFlags(flags: SeatingFlags): Promise<Seating> {
  const seating: Record<string, Seating[number]> = {};
  for (const [seat, name] of Object.entries(botNames(flags))) seating[seat] = await loadBot(name);
  return seating;
}

/** The players that `--bot` seats at a table of so many. Throws if a seat, a bot or a module is not there. */
export async function playersFromFlags(
  game: Game,
  seats: number,
  flags: SeatingFlags,
  labelOf: (module: string) => string = basename,
): Promise<Seated> {
  assertSeating(await botsFromFlags(flags), seats);
  const playerOf = (name: string): Player => (isModulePath(name) ? { module: labelOf(name) } : playerNamed(game, name));
  return Object.fromEntries(Object.entries(botNames(flags)).map(([seat, name]) => [seat, playerOf(name)]));
}

/** For each seat its bot, or nothing where a person plays. `--auto` fills people's seats, but for those that are `named`. */
export function seatBots(recording: Recording, named: Seating, { auto }: SeatingFlags): SeatBots {
  const { game, match } = recording;
  const bots = botsOfSeats(recording, (_module, seat) => (typeof named[seat] === 'string' ? undefined : named[seat]));
  return bots.map((bot, seat) => {
    if (isLeft(bot))
      refuseInput(`${formatProblem(bot.left)} Say who plays there, with --bot ${seat}=BOT or --bot ${seat}=person.`);
    if (bot.right || !auto || seat in named) return bot.right;
    return findBot(game, usualBot(game, match.seats[seat]));
  });
}
