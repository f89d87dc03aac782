/** Which bot, if any, plays each seat. */
import { Option } from 'commander';
import { badInput, type Bot, botsFor, type Game, quote, refuse, type Seat, type Seating } from '#core';
import { importDefault, isModulePath } from '../loader/import-module.js';
import { repeated } from '../terminal/flags.js';

/** The flags that seat bots. */
export interface SeatingFlags {
  readonly bot?: readonly string[] | undefined;
  readonly auto?: boolean | undefined;
}

/** `--bot`. */
export function botOption(): Option {
  return new Option(
    '--bot <seat=bot>',
    'seat a bot, by its name or its module; seats count from 0; may be repeated',
  ).argParser(repeated);
}

async function loadBot(name: string): Promise<string | Bot> {
  if (!isModulePath(name)) return name;
  const bot = await importDefault(name);
  return typeof bot === 'function'
    ? (bot as Bot)
    : refuse(badInput('its default export is not a bot (a function).', { file: name }));
}

/** The bots that `--bot` asks for, by seat: names as they are, and modules loaded. */
export async function botsFromFlags({ bot = [] }: SeatingFlags): Promise<Seating> {
  const seating: Record<number, string | Bot> = {};
  for (const flag of bot) {
    const [, seat, name] =
      /^(\d+)=(.+)$/s.exec(flag) ??
      refuse(badInput(`--bot ${quote(flag)} must be SEAT=NAME or SEAT=MODULE, with a seat from 0.`));
    seating[Number(seat)] = await loadBot(name!);
  }
  return seating;
}

/** For each seat its bot, or nothing where a person plays. */
export async function seatBots(game: Game, seats: readonly Seat[], flags: SeatingFlags): Promise<(Bot | undefined)[]> {
  const seating = await botsFromFlags(flags);
  return botsFor(game, seats, seating).map((bot, seat) =>
    flags.auto || seat in seating || seats[seat]!.bot ? bot : undefined,
  );
}
