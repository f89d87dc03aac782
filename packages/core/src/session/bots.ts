import { left, right } from 'fp-ts/lib/Either.js';
import type { Choice } from '../contract/choice.js';
import type { Bot, Game, GameTypes, Seat } from '../contract/game.js';
import { choiceOf, findDecision, illegalIn, type Move, sample, seatToMove } from '../engine/choices.js';
import { botDraw } from '../engine/dice.js';
import { CHANCE, type Match, WAITING } from '../engine/match.js';
import { openSetup, unknownSeat, viewOf } from '../engine/secrets.js';
import { copy, freeze } from '../json/json.js';
import { brokenLaw, isStall, LAWS } from '../laws/laws.js';
import { quote } from '../problem/format-problem.js';
import { ProblemError, refuse, unwrap } from '../problem/problem-error.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import type { MoveSource } from './play-loop.js';
import type { Recording } from './recording.js';
import { isSearchBot, searchBot, searchInRule, whyNoSearch } from './search-bot.js';

/** Bots by seat, as names or functions. The other seats have their usual ones. */
export type Seating<T extends GameTypes = GameTypes> = Readonly<Record<number, string | Bot<T>>>;

/** The bot `random`. It reads no view, so none is made for it. */
export const randomBot: Bot = (_view, legal, { forms, draw }) => sample({ legal, forms }, draw);

/** The bot of that name, among the game's own and those that every game has; or the bot itself. */
export function findBot(game: Game, name: string | Bot): OrProblem<Bot> {
  if (typeof name === 'function') return right(name);
  const bots: Record<string, Bot> = { random: randomBot, ...game.bots };
  if (Object.hasOwn(bots, name)) return right(bots[name]!);
  const [isSearch, iterations] = /^search(?::(.*))?$/s.exec(name) ?? [];
  if (!isSearch)
    return left({
      kind: 'unknownName',
      what: 'bot',
      name,
      known: [...new Set(['random', 'search', ...Object.keys(bots)])],
    });
  if (iterations !== undefined && !/^[1-9]\d{0,8}$/.test(iterations))
    return left(badInput(`${quote(name)} needs a whole number of iterations from 1 up, as in search:500.`));
  const noSearch = whyNoSearch(game);
  return noSearch
    ? left(badInput(noSearch))
    : right(searchBot(game, iterations === undefined ? undefined : Number(iterations)));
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

/** Takes the promise of a bot's move. */
export type AwaitMove = (move: Promise<OrProblem<Move>>) => void;

const NOT_AWAITED =
  'returned a promise. Such a bot can play only in the commands play and resume, or where your own program awaits it.';

function faultOfBot(seat: number, step: number, error: unknown): Problem {
  if (isStall(error)) return { ...error.cause, step };
  const facts =
    error instanceof ProblemError
      ? { cause: `for seat ${seat}, ${error.message}` }
      : { cause: `the bot of seat ${seat} threw ${String(error)}`, error };
  return { kind: 'brokeLaw', law: LAWS.legalBots, step, ...facts };
}

/** What a bot returns for this choice. The search bot is also told where in a rule the game is. */
function callBot(game: Game, match: Match, { seat, legal, forms, prompt }: Choice, bot: Bot): unknown {
  const context = {
    seat,
    setup: openSetup(game, match.setup),
    draw: botDraw(match[CHANCE], seat, match.step + 1),
    forms,
    prompt,
  };
  const view = bot === randomBot ? undefined : viewOf(game, match, seat);
  const waiting = match[WAITING];
  if (!waiting || !isSearchBot(bot)) return bot(view, [...legal], context);
  // To run the rule again it would need the whole state, or other seats' sealed answers.
  if (game.view || waiting.question.afterSealed) return (game.bots?.default ?? randomBot)(view, [...legal], context);
  return searchInRule(game, bot, waiting, { seat, legal, forms }, context);
}

/**
 * The bot's move for the first seat that is asked. A bot that throws or plays illegally breaks a law. So does one that
 * returns a promise, unless `later` takes that: then there is no move yet.
 */
export function botMove(game: Game, match: Match, bot: Bot): OrProblem<Move>;
export function botMove(game: Game, match: Match, bot: Bot, later?: AwaitMove): OrProblem<Move> | undefined;
export function botMove(game: Game, match: Match, bot: Bot, later?: AwaitMove): OrProblem<Move> | undefined {
  const choice = choiceOf(match.next);
  const step = match.step + 1;
  if (!choice) return left({ kind: match.next.kind === 'over' ? 'gameOver' : 'nobodyAsked', step });
  const { seat } = choice;
  const accept = (decision: unknown): OrProblem<Move> => {
    const found = findDecision(choice, decision);
    return found === undefined
      ? refuse(illegalIn([choice], decision))
      : right({ seat, decision: freeze(copy(found)), step });
  };
  try {
    const returned = callBot(game, match, choice, bot);
    if (!isPromise(returned)) return accept(returned);
    const move = Promise.resolve(returned)
      .then(accept)
      .catch((error: unknown) => left(faultOfBot(seat, step, error)));
    if (!later) return left(brokenLaw(LAWS.legalBots, step, `the bot of seat ${seat} ${NOT_AWAITED}`));
    later(move);
    return undefined;
  } catch (error) {
    return left(faultOfBot(seat, step, error));
  }
}

/** Whether a bot has returned a promise. */
function isPromise(returned: unknown): returned is PromiseLike<unknown> {
  return typeof (returned as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function';
}

/** The moves of these bots, by seat. Play stops at a seat that has none. */
export function botMoves(game: Game, bots: readonly (Bot | undefined)[], later?: AwaitMove): MoveSource {
  return (match) => {
    const bot = bots[seatToMove(match.next)!];
    return bot && botMove(game, match, bot, later);
  };
}

/**
 * A bot's move for the first seat that is asked, ready for `play`. Default: the seat's own bot, else the game's
 * `default`, else `random`. An unknown or faulty bot, or asking when no seat is asked, is a mistake in the
 * program, so it throws, with the `Problem` as the error's `cause`.
 */
export function askBot<T extends GameTypes>(recording: Recording<T>, bot?: string | NoInfer<Bot<T>>): Move<T>;
export function askBot({ game, match }: Recording, bot?: string | Bot): Move {
  const found = findBot(game, bot ?? usualBot(game, match.seats[seatToMove(match.next) ?? -1]));
  return unwrap(botMove(game, match, unwrap(found)));
}
