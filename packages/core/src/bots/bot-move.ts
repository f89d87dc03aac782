/** Asking a bot for its move in a match. */
import type { Draw } from '../contract/chance.js';
import type { Choice } from '../contract/choice.js';
import type { Bot } from '../contract/game.js';
import { botDiceOf, drawnChoice, outOfTurnDraw } from '../engine/bot-dice.js';
import { type Move, optionalIn, waitedFor } from '../engine/choices.js';
import { CHANCE, gameOf, type Match, OPTIONAL_MOVES, scriptOf, WAITING } from '../engine/match.js';
import type { MoveSource } from '../engine/play-loop.js';
import { asksSealed, openSetup, viewOf } from '../engine/secrets.js';
import { StepError } from '../engine/step.js';
import { acceptDecision, isNoneAllowed, sampleAllowed, vetoIn, whyForbidden } from '../engine/why-not.js';
import { frozenCopy } from '../json/json.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import { ProblemError, refuse } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { randomBot, type SeatBots } from './bots.js';
import { type Imagine, imaginer, type Searches } from './imagine.js';
import { type BotQuestion, hasPassed, optionalQuestion, seatsOutOfTurn } from './out-of-turn.js';

/** A bot's move, or none. It is a promise only if a bot has returned one. */
export type DueMove = Move | undefined | Promise<Move | undefined>;

const NOT_AWAITED =
  'returned a promise. Such a bot can play only in the commands play, resume and serve, in the page, or where your own program awaits it.';

const NEEDS_SEED = new Error(
  'needs a seed. Without one it draws the same numbers in every game, so people could work out its secrets.',
);

/** Whether a bot's draws would give a secret away. Whoever scripts the draws of a game with a `view` deals its secrets too. */
function needsSeed(match: Match): boolean {
  const { view } = gameOf(match);
  const scripted = scriptOf(match);
  return scripted !== undefined && (asksSealed(match) || (view !== undefined && scripted.script.length === 0));
}

function refuseToDraw(): never {
  throw NEEDS_SEED;
}

function faultOfBot(seat: number, step: number, error: unknown): Problem {
  if (error === NEEDS_SEED) return badInput(`the bot of seat ${seat} ${NEEDS_SEED.message}`, { step });
  if (isNoneAllowed(error)) return { kind: 'noneAllowed', seat, step };
  // `whyNot` has thrown, which is no fault of the bot's.
  if (error instanceof ProblemError && error.cause.kind === 'threw') return { ...error.cause, step };
  const facts =
    error instanceof ProblemError
      ? { cause: `for seat ${seat}, ${error.message}` }
      : { cause: `the bot of seat ${seat} threw ${String(error)}`, error };
  return { kind: 'brokeLaw', law: LAWS.legalBots, step, ...facts };
}

/** What a bot returns for this choice. */
function callBot(match: Match, { choice, veto }: BotQuestion, { bot, searches }: BotCall, draw: Draw): unknown {
  const { seat, legal, forms, prompt, topic } = choice;
  const { setup, next, [WAITING]: rule } = match;
  const game = gameOf(match);
  const sample = (): unknown => sampleAllowed(choice, draw, veto);
  let made: Imagine | undefined;
  const imagine: Imagine = (luck) =>
    (made ??= imaginer({ game, setup, seat, next, draw, state: (rule ?? match).state, rule }, searches))(luck);
  const context = { seat, setup: openSetup(game, setup), draw, forms, prompt, topic, sample, imagine };
  return bot(bot === randomBot ? undefined : viewOf(match, seat), [...legal], context);
}

/** One call of a bot. */
interface BotCall {
  readonly seat: number;
  /** A bot, or its `outOfTurn`. */
  readonly bot: Bot;
  /** The choice that the game waits for. Without it, the bot is asked about its optional choices, and may pass. */
  readonly choice?: Choice;
  /** Whether a person has one of the other seats. */
  readonly againstPeople: boolean;
  /** Where the bot's use of `imagine` is counted. */
  readonly searches?: Searches | undefined;
}

/** A bot that throws or plays illegally breaks a law, and so does one that returns a promise where none is `awaited`. */
function ask(match: Match, call: BotCall, awaited: boolean): DueMove {
  const { seat, choice, againstPeople } = call;
  const step = match.step + 1;
  const dice = botDiceOf(match[CHANCE]);
  const ownDraw = choice ? dice(seat, step) : outOfTurnDraw(dice, seat, step);
  const draw = againstPeople && needsSeed(match) ? refuseToDraw : ownDraw;
  const question = choice
    ? { choice, veto: vetoIn(match, choice) }
    : optionalQuestion(match.next, seat, (optional) => vetoIn(match, optional));
  const accept = (decision: unknown): Move | undefined => {
    if (!choice && hasPassed(question, decision)) return undefined;
    return { seat, decision: frozenCopy(acceptDecision(question.choice, decision, question.veto)), step };
  };
  const blame = (error: unknown): undefined => {
    // If `whyNot` has thrown in this match, and not in an imagined one, it throws again, with the move for the failed record.
    if (error instanceof StepError && error.input.move) whyForbidden(match, error.input.move);
    return !choice && isNoneAllowed(error) ? undefined : refuse(faultOfBot(seat, step, error));
  };
  let returned: unknown;
  try {
    returned = callBot(match, question, call, draw);
    if (!isPromise(returned)) return accept(returned);
  } catch (error) {
    return blame(error);
  }
  const move = Promise.resolve(returned).then(accept).catch(blame);
  move.catch(() => {});
  return awaited ? move : refuse(brokenLaw(LAWS.legalBots, step, `the bot of seat ${seat} ${NOT_AWAITED}`));
}

/** The move of the first of these calls that makes one. No promise is taken. */
export function firstMove(match: Match, calls: readonly BotCall[]): Move | undefined {
  for (const call of calls) {
    const move = ask(match, call, false) as Move | undefined;
    if (move) return move;
  }
  return undefined;
}

function firstAwaitedMove(match: Match, calls: readonly BotCall[]): DueMove {
  for (const [at, call] of calls.entries()) {
    const move = ask(match, call, true);
    if (move instanceof Promise) return move.then((made) => made ?? firstAwaitedMove(match, calls.slice(at + 1)));
    if (move) return move;
  }
  return undefined;
}

/** Whether a bot has returned a promise. */
function isPromise(returned: unknown): returned is PromiseLike<unknown> {
  return typeof (returned as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function';
}

/** The choice that is made first, of some that the game waits for. Sealed answers go by their order, and a race by chance. */
export function firstOf(choices: readonly Choice[], match: Match): Choice {
  const isRace = choices.length > 1 && !asksSealed(match);
  return isRace ? drawnChoice(choices, botDiceOf(match[CHANCE]), match.step + 1) : choices[0]!;
}

/** The calls of `outOfTurn` that are due, in their order. */
export function callsOutOfTurn(match: Match, bots: SeatBots, againstPeople: boolean): BotCall[] {
  if (optionalIn(match.next).length === 0) return [];
  const seats = seatsOutOfTurn(match.next, match[OPTIONAL_MOVES], bots, botDiceOf(match[CHANCE]), match.step + 1);
  return seats.map((seat) => ({ seat, bot: bots[seat]!.outOfTurn!, againstPeople }));
}

/** Optional moves come first. Of the seats that the game waits for, one with a bot comes before a person's. */
function callsDue(match: Match, bots: SeatBots, searches?: Searches): BotCall[] {
  const againstPeople = match.seats.some((_, seat) => !bots[seat]);
  const calls = callsOutOfTurn(match, bots, againstPeople);
  const asked = waitedFor(match.next).filter(({ seat }) => bots[seat]);
  if (asked.length === 0) return calls;
  const choice = firstOf(asked, match);
  return [...calls, { seat: choice.seat, bot: bots[choice.seat]!, choice, againstPeople, searches }];
}

/** Whether `dueBotMove` would call any bot. */
export const isBotAsked = (match: Match, bots: SeatBots): boolean => callsDue(match, bots).length > 0;

/**
 * The bot's move that is due now, or nothing if the game waits for people, or for nobody. It depends only on the match and
 * the bots, so a loaded game goes on as it would have. Call it once for a match: a bot that has passed would be asked again.
 */
export function dueBotMove(match: Match, bots: SeatBots, searches?: Searches): DueMove {
  return firstAwaitedMove(match, callsDue(match, bots, searches));
}

/** `dueBotMove`, for a caller that cannot wait. */
export function botMoves(bots: SeatBots, searches?: Searches): MoveSource {
  return (match) => firstMove(match, callsDue(match, bots, searches));
}
