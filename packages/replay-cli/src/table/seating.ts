/** Which bot, if any, plays each seat. */
import { Option } from 'commander';
import { quote } from '#core/engine/format-problem';
import type { Bot, Game, Seat } from '#core/engine/game';
import { badInput } from '#core/engine/problem';
import { findBot, usualBot } from '#core/play/bots';
import { repeated } from '../flags.js';
import { importDefault, isModulePath } from '../games/module.js';
import { orStop, stop } from '../stop.js';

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
    : stop(badInput('its default export is not a bot (a function).', { file: name }));
}

/** The seat and the name or module in each `--bot`. With `seats`, each seat must be one of them. */
export function parseSeating({ bot = [] }: SeatingFlags, seats?: readonly Seat[]): [seat: number, bot: string][] {
  return bot.map((flag) => {
    const [, seat, name] = /^(\d+)=(.+)$/s.exec(flag) ?? [];
    if (seat !== undefined && (!seats || seats[Number(seat)])) return [Number(seat), name!];
    return stop(
      badInput(
        `--bot ${quote(flag)} must be SEAT=NAME or SEAT=MODULE, with a seat from 0${seats ? ` to ${seats.length - 1}` : ''}.`,
      ),
    );
  });
}

/** The bots that `--bot` asks for, by seat: names as they are, and modules loaded. */
export async function botsFromFlags(
  flags: SeatingFlags,
  seats?: readonly Seat[],
): Promise<Record<number, string | Bot>> {
  const bots: Record<number, string | Bot> = {};
  for (const [seat, name] of parseSeating(flags, seats)) bots[seat] = await loadBot(name);
  return bots;
}

/** For each seat its bot, or nothing where a person plays. */
export async function seatBots(game: Game, seats: readonly Seat[], flags: SeatingFlags): Promise<(Bot | undefined)[]> {
  const asked = await botsFromFlags(flags, seats);
  return seats.map((seat, index) => {
    const bot = asked[index] ?? (flags.auto ? usualBot(game, seat) : seat.bot);
    return bot === undefined ? undefined : orStop(findBot(game, bot));
  });
}
