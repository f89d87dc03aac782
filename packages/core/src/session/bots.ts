import { left, right } from 'fp-ts/lib/Either.js';
import type { Bot, Game, GameTypes, Seat } from '../contract/game.js';
import { acceptMove, choiceOf, type Move, sample, seatToMove } from '../engine/choices.js';
import { botDraw } from '../engine/dice.js';
import { CHANCE, type Match } from '../engine/match.js';
import { openSetup, unknownSeat, viewOf } from '../engine/secrets.js';
import { isStall, LAWS } from '../laws/laws.js';
import { ProblemError, refuse, unwrap } from '../problem/problem-error.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import type { MoveSource } from './play-loop.js';
import type { Recording } from './recording.js';
import { searchBot, whyNoSearch } from './search-bot.js';

/** Bots by seat, as names or functions. The other seats have their usual ones. */
export type Seating<T extends GameTypes = GameTypes> = Readonly<Record<number, string | Bot<T>>>;

/** The bot `random`. It reads no view, so none is made for it. */
export const randomBot: Bot = (_view, legal, { draw }) => sample({ legal }, draw);

/** The bot of that name, among the game's own and those that every game has; or the bot itself. */
export function findBot(game: Game, name: string | Bot): OrProblem<Bot> {
  if (typeof name === 'function') return right(name);
  const noSearch = name === 'search' && !game.bots?.search && whyNoSearch(game);
  if (noSearch) return left(badInput(noSearch));
  const bots: Record<string, Bot> = { random: randomBot, search: searchBot(game), ...game.bots };
  if (Object.hasOwn(bots, name)) return right(bots[name]!);
  return left({ kind: 'unknownName', what: 'bot', name, known: Object.keys(bots) });
}

/** The name of the bot that plays a seat when no person does. */
export function usualBot(game: Game, seat: Seat | undefined): string {
  return seat?.bot ?? (game.bots?.default ? 'default' : 'random');
}

/** The problem with a seating that names a seat which a table of so many does not have. */
export function unknownSeatIn(seating: object = {}, seats: number): Problem | undefined {
  return Object.keys(seating)
    .map((seat) => unknownSeat(Number(seat), seats))
    .find(Boolean);
}

/** A bot for each seat. Throws a `ProblemError` if a seat or a bot is unknown. */
export function botsFor(game: Game, seats: readonly Seat[], seating: Seating = {}): Bot[] {
  const problem = unknownSeatIn(seating, seats.length);
  if (problem) refuse(problem);
  const asked = seats.map((seat, index) => seating[index] ?? usualBot(game, seat));
  const found = new Map([...new Set(asked)].map((bot) => [bot, unwrap(findBot(game, bot))]));
  return asked.map((bot) => found.get(bot)!);
}

/** The bot's move for the seat that is asked. A bot that throws or plays illegally breaks a law. */
export function botMove(game: Game, match: Match, bot: Bot): OrProblem<Move> {
  const choice = choiceOf(match.next);
  const step = match.step + 1;
  if (!choice) return left({ kind: match.next.kind === 'over' ? 'gameOver' : 'nobodyAsked', step });
  const { seat, legal } = choice;
  try {
    const context = { seat, setup: openSetup(game, match.setup), draw: botDraw(match[CHANCE], seat, step) };
    const view = bot === randomBot ? undefined : viewOf(game, match, seat);
    const move = acceptMove(match, { seat, decision: bot(view, [...legal], context) })!;
    return right({ seat, decision: move.decision, step });
  } catch (error) {
    if (isStall(error)) return left({ ...error.cause, step });
    const facts =
      error instanceof ProblemError
        ? { cause: `for seat ${seat}, ${error.message}` }
        : { cause: `the bot of seat ${seat} threw ${String(error)}`, error };
    return left({ kind: 'brokeLaw', law: LAWS.legalBots, step, ...facts });
  }
}

/** The moves of these bots, by seat. Play stops at a seat that has none. */
export function botMoves(game: Game, bots: readonly (Bot | undefined)[]): MoveSource {
  return (match) => {
    const bot = bots[seatToMove(match.next)!];
    return bot && botMove(game, match, bot);
  };
}

/**
 * A bot's move for the seat that is asked, ready for `play`. Default: the seat's own bot, else the game's
 * `default`, else `random`. An unknown or faulty bot, or asking when no seat is asked, is a mistake in the
 * program, so it throws, with the `Problem` as the error's `cause`.
 */
export function askBot<T extends GameTypes>(recording: Recording<T>, bot?: string | NoInfer<Bot<T>>): Move<T>;
export function askBot({ game, match }: Recording, bot?: string | Bot): Move {
  const found = findBot(game, bot ?? usualBot(game, match.seats[seatToMove(match.next) ?? -1]));
  return unwrap(botMove(game, match, unwrap(found)));
}
