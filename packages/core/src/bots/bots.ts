/** The bots that a game has, and who sits where. */
import type { Bot, Game, GameTypes, OutOfTurnBot, Seat } from '../contract/game.js';
import { whyNoBot } from '../contract/validate-game.js';
import { assertSeat } from '../engine/secrets.js';
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput } from '../problem/problem-error.js';
import { whyNoSearch } from './imagine.js';
import { searchBot } from './search-bot.js';

/** Bots by seat, as names or as they are. The other seats have their usual ones. */
export type Seating<T extends GameTypes = GameTypes> = Readonly<Record<number, string | Bot<T> | OutOfTurnBot<T>>>;

/** A bot of either form, as it is called: its `decide`, with any `outOfTurn` on it. Only `findBot` reads the two forms. */
export type SeatBot = Bot & { readonly outOfTurn?: Bot | undefined };

/** Each seat's bot, and nothing where a person plays. */
export type SeatBots = readonly (SeatBot | undefined)[];

function seatBotOf(bot: Bot | OutOfTurnBot, what: string): SeatBot {
  const fault = whyNoBot(bot);
  if (fault) refuseInput(`${what} cannot play: ${fault}`);
  if (typeof bot === 'function') return bot;
  return Object.assign(bot.decide.bind(bot), { outOfTurn: bot.outOfTurn?.bind(bot) });
}

/** The bot `random`. It reads no view, so none is made for it. */
export const randomBot: Bot = (_view, _legal, { sample }) => sample();

/** The bot of that name, among the game's own and those that every game has; or the bot itself. */
export function findBot(game: Game, name: string | Bot | OutOfTurnBot): SeatBot {
  if (typeof name !== 'string') return seatBotOf(name, 'this bot');
  const bots: Record<string, Bot | OutOfTurnBot> = { random: randomBot, ...game.bots };
  if (Object.hasOwn(bots, name)) return seatBotOf(bots[name]!, `the bot ${quote(name)}`);
  const [isSearch, iterations] = /^search(?::(.*))?$/s.exec(name) ?? [];
  if (!isSearch)
    refuse({ kind: 'unknownName', what: 'bot', name, known: [...new Set(['random', 'search', ...Object.keys(bots)])] });
  if (iterations !== undefined && !/^[1-9]\d{0,8}$/.test(iterations))
    refuseInput(`${quote(name)} needs a whole number of iterations from 1 up, as in search:500.`);
  const noSearch = whyNoSearch(game);
  if (noSearch) refuseInput(noSearch);
  const usual = game.bots?.default && findBot(game, 'default');
  const decide = searchBot(usual, iterations === undefined ? undefined : Number(iterations));
  return Object.assign(decide, { outOfTurn: usual?.outOfTurn });
}

/** The name of the bot that plays a seat when no person does. */
export function usualBot(game: Game, seat: Seat | undefined): string {
  return seat?.bot ?? (game.bots?.default ? 'default' : 'random');
}

/** Refuses a seating that names a seat which a table of so many does not have. */
export function assertSeating(seating: object = {}, seats: number): void {
  for (const seat of Object.keys(seating)) assertSeat(Number(seat), seats);
}

/** A bot for each seat. It throws if a seat or a bot is unknown. */
export function botsFor(game: Game, seats: readonly Seat[], seating: Seating = {}): SeatBot[] {
  assertSeating(seating, seats.length);
  const asked = seats.map((seat, index) => seating[index] ?? usualBot(game, seat));
  const found = new Map([...new Set(asked)].map((bot) => [bot, findBot(game, bot)]));
  return asked.map((bot) => found.get(bot)!);
}
