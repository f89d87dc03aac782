/** Which bot, if any, plays each seat. */
import { type Bot, botsFor, type Game, quote, refuseInput, type Seat, type Seating } from '#core';
import { importDefault, isModulePath } from '../loader/import-module.js';
import type { SharedFlags } from '../terminal/flags.js';

type SeatingFlags = Pick<SharedFlags, 'bot' | 'auto'>;

async function loadBot(name: string): Promise<string | Bot> {
  if (!isModulePath(name)) return name;
  const bot = await importDefault(name);
  return typeof bot === 'function'
    ? (bot as Bot)
    : refuseInput('its default export is not a bot (a function).', { file: name });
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
  const seating: Record<string, string | Bot> = {};
  for (const [seat, name] of Object.entries(botNames(flags))) seating[seat] = await loadBot(name);
  return seating;
}

/** For each seat its bot, or nothing where a person plays. */
export async function seatBots(game: Game, seats: readonly Seat[], flags: SeatingFlags): Promise<(Bot | undefined)[]> {
  const seating = await botsFromFlags(flags);
  return botsFor(game, seats, seating).map((bot, seat) =>
    flags.auto || seat in seating || seats[seat]!.bot ? bot : undefined,
  );
}
