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

async function loadBot(game: Game, name: string): Promise<Bot> {
  if (!isModulePath(name)) return orStop(findBot(game, name));
  const bot = await importDefault(name);
  return typeof bot === 'function'
    ? (bot as Bot)
    : stop(badInput('its default export is not a bot (a function).', { file: name }));
}

function parseSeating(flag: string, seats: readonly Seat[]): [seat: number, bot: string] {
  const [, seat, bot] = /^(\d+)=(.+)$/s.exec(flag) ?? [];
  if (seat !== undefined && seats[Number(seat)]) return [Number(seat), bot!];
  return stop(
    badInput(`--bot ${quote(flag)} must be SEAT=NAME or SEAT=MODULE, with a seat from 0 to ${seats.length - 1}.`),
  );
}

/** For each seat its bot, or nothing where a person plays. */
export async function seatBots(game: Game, seats: readonly Seat[], flags: SeatingFlags): Promise<(Bot | undefined)[]> {
  const asked = new Map(flags.bot?.map((flag) => parseSeating(flag, seats)));
  const bots = [];
  for (const [index, seat] of seats.entries()) {
    const name = asked.get(index) ?? (flags.auto ? usualBot(game, seat) : seat.bot);
    bots.push(name === undefined ? undefined : await loadBot(game, name));
  }
  return bots;
}
