import { left, right } from 'fp-ts/lib/Either.js';
import type { Draw } from '../contract/chance.js';
import type { Choice } from '../contract/choice.js';
import type { Bot, Game, GameTypes, Seat } from '../contract/game.js';
import { assertCall, type KeysOf } from '../contract/validate-call.js';
import { botDiceOf, drawnChoice } from '../engine/bot-dice.js';
import { choiceOf, findDecision, illegalIn, type Move, sample, seatsAsked, waitedFor } from '../engine/choices.js';
import { CHANCE, type Match, scriptOf, WAITING } from '../engine/match.js';
import { asksSealed, openSetup, unknownSeat, viewOf } from '../engine/secrets.js';
import { copy, freeze } from '../json/json.js';
import { brokenLaw, LAWS } from '../laws/laws.js';
import { quote } from '../problem/format-problem.js';
import { ProblemError, refuse, refuseInput, unwrap } from '../problem/problem-error.js';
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

const NEEDS_SEED = new Error(
  'needs a seed. Without one it draws the same numbers in every game, so people could work out its secrets.',
);

/** Whether a bot's draws would give a secret away. Whoever scripts the draws of a game with a `view` deals its secrets too. */
function needsSeed({ view }: Game, match: Match): boolean {
  const scripted = scriptOf(match);
  return scripted !== undefined && (asksSealed(match) || (view !== undefined && scripted.script.length === 0));
}

function refuseToDraw(): never {
  throw NEEDS_SEED;
}

function faultOfBot(seat: number, step: number, error: unknown): Problem {
  if (error === NEEDS_SEED) return badInput(`the bot of seat ${seat} ${NEEDS_SEED.message}`, { step });
  const facts =
    error instanceof ProblemError
      ? { cause: `for seat ${seat}, ${error.message}` }
      : { cause: `the bot of seat ${seat} threw ${String(error)}`, error };
  return { kind: 'brokeLaw', law: LAWS.legalBots, step, ...facts };
}

/** What a bot returns for this choice. The search bot is also told where in a rule the game is. */
function callBot(game: Game, match: Match, { seat, legal, forms, prompt }: Choice, bot: Bot, draw: Draw): unknown {
  const context = { seat, setup: openSetup(game, match.setup), draw, forms, prompt };
  const view = bot === randomBot ? undefined : viewOf(game, match, seat);
  const waiting = match[WAITING];
  if (!waiting || !isSearchBot(bot)) return bot(view, [...legal], context);
  // To run the rule again it would need the whole state, or other seats' sealed answers.
  if (game.view || waiting.question.afterSealed) return (game.bots?.default ?? randomBot)(view, [...legal], context);
  return searchInRule(game, bot, waiting, { seat, legal, forms }, context);
}

/** How a bot is asked. */
export interface BotCall {
  readonly choice: Choice;
  readonly bot: Bot;
  /** Whether a person has one of the other seats. */
  readonly againstPeople: boolean;
  /** Takes the promise of a bot that returns one. Without it, such a bot breaks a law. */
  readonly later?: AwaitMove | undefined;
}

/** A bot's move. One that throws or plays illegally breaks a law. There is no move yet if `later` has taken a promise. */
export function botMove(game: Game, match: Match, call: BotCall & { readonly later?: undefined }): OrProblem<Move>;
export function botMove(game: Game, match: Match, call: BotCall): OrProblem<Move> | undefined;
export function botMove(game: Game, match: Match, call: BotCall): OrProblem<Move> | undefined {
  const { choice, bot, againstPeople, later } = call;
  const { seat } = choice;
  const step = match.step + 1;
  const draw = againstPeople && needsSeed(game, match) ? refuseToDraw : botDiceOf(match[CHANCE])(seat, step);
  const accept = (decision: unknown): OrProblem<Move> => {
    const found = findDecision(choice, decision);
    return found === undefined
      ? refuse(illegalIn([choice], decision))
      : right({ seat, decision: freeze(copy(found)), step });
  };
  try {
    const returned = callBot(game, match, choice, bot, draw);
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

/** The choice that is made first, of some that the game waits for. Sealed answers go by their order, and a race by chance. */
function firstOf(choices: readonly Choice[], match: Match): Choice {
  const isRace = choices.length > 1 && !asksSealed(match);
  return isRace ? drawnChoice(choices, botDiceOf(match[CHANCE]), match.step + 1) : choices[0]!;
}

/** The moves of these bots, by seat. Play stops where the first seat that is asked has none. */
export function botMoves(game: Game, bots: readonly (Bot | undefined)[], later?: AwaitMove): MoveSource {
  return (match) => {
    const asked = waitedFor(match.next);
    if (!bots[asked[0]!.seat]) return undefined;
    const choice = firstOf(
      asked.filter(({ seat }) => bots[seat]),
      match,
    );
    const againstPeople = match.seats.some((_, seat) => !bots[seat]);
    return botMove(game, match, { choice, bot: bots[choice.seat]!, againstPeople, later });
  };
}

/** Whose move `askBot` gives. */
export interface AskBotOptions {
  /** Default: a seat that is asked and has a bot, before a person's. Among several, the seed decides. */
  readonly seat?: number;
}

const ASK_BOT_OPTIONS: KeysOf<AskBotOptions> = { seat: true };

function choiceToAsk(match: Match, options: AskBotOptions): Choice {
  const { next, seats } = match;
  const step = match.step + 1;
  const asked = waitedFor(next);
  if (asked.length === 0) refuse({ kind: next.kind === 'over' ? 'gameOver' : 'nobodyAsked', step });
  if (!('seat' in options)) {
    const ofBots = asked.filter((choice) => seats[choice.seat]?.bot);
    return firstOf(ofBots.length > 0 ? ofBots : asked, match);
  }
  const { seat } = options;
  if (typeof seat !== 'number') refuseInput(`"seat" must be a number, not ${quote(seat)}.`);
  const waitingFor = seatsAsked(next);
  if (!waitingFor.includes(seat)) refuse({ kind: 'wrongSeat', seat, asked: waitingFor[0]!, waitingFor, step });
  return choiceOf(next, seat)!;
}

/**
 * A bot's move, ready for `play`. Default: the seat's own bot, else the game's `default`, else `random`. An unknown or
 * faulty bot, or asking for a seat that is not asked, is a mistake in the program, so it throws, with the `Problem` as
 * the error's `cause`.
 */
export function askBot<T extends GameTypes>(
  recording: Recording<T>,
  bot?: string | NoInfer<Bot<T>>,
  options?: AskBotOptions,
): Move<T>;
export function askBot({ game, match }: Recording, named?: string | Bot, options: AskBotOptions = {}): Move {
  assertCall(game, options, ASK_BOT_OPTIONS);
  const choice = choiceToAsk(match, options);
  const bot = unwrap(findBot(game, named ?? usualBot(game, match.seats[choice.seat])));
  const againstPeople = match.seats.some((other, seat) => seat !== choice.seat && !other.bot);
  return unwrap(botMove(game, match, { choice, bot, againstPeople }));
}
