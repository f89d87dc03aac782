/** Asking a bot for its move in a match. */
import type { Draw } from '../contract/chance.js';
import type { Choice } from '../contract/choice.js';
import type { Bot } from '../contract/game.js';
import { botDiceOf, drawnChoice } from '../engine/bot-dice.js';
import { type Move, waitedFor } from '../engine/choices.js';
import { CHANCE, gameOf, type Match, scriptOf, WAITING } from '../engine/match.js';
import type { MoveSource } from '../engine/play-loop.js';
import { asksSealed, openSetup, viewOf } from '../engine/secrets.js';
import { acceptDecision, isNoneAllowed, sampleAllowed, vetoIn } from '../engine/why-not.js';
import { frozenCopy } from '../json/json.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import { ProblemError, refuse } from '../problem/problem-error.js';
import { badInput, type Problem } from '../problem/problem.js';
import { randomBot } from './bots.js';
import { isSearchBot, searchInRule } from './search-bot.js';

/** Takes the promise of a bot's move. */
export type AwaitMove = (move: Promise<Move>) => void;

const NOT_AWAITED =
  'returned a promise. Such a bot can play only in the commands play and resume, or where your own program awaits it.';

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
  if (error instanceof ProblemError && error.cause.kind === 'threw') return error.cause;
  const facts =
    error instanceof ProblemError
      ? { cause: `for seat ${seat}, ${error.message}` }
      : { cause: `the bot of seat ${seat} threw ${String(error)}`, error };
  return { kind: 'brokeLaw', law: LAWS.legalBots, step, ...facts };
}

/** What a bot returns for this choice. The search bot is also told where in a rule the game is. */
function callBot(match: Match, choice: Choice, bot: Bot, draw: Draw): unknown {
  const { seat, legal, forms, prompt } = choice;
  const sample = (): unknown => sampleAllowed(choice, draw, vetoIn(match, choice));
  const game = gameOf(match);
  const context = { seat, setup: openSetup(game, match.setup), draw, forms, prompt, sample };
  const view = bot === randomBot ? undefined : viewOf(match, seat);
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
export function botMove(match: Match, call: BotCall & { readonly later?: undefined }): Move;
export function botMove(match: Match, call: BotCall): Move | undefined;
export function botMove(match: Match, { choice, bot, againstPeople, later }: BotCall): Move | undefined {
  const { seat } = choice;
  const step = match.step + 1;
  const draw = againstPeople && needsSeed(match) ? refuseToDraw : botDiceOf(match[CHANCE])(seat, step);
  const accept = (decision: unknown): Move => {
    const found = acceptDecision(choice, decision, vetoIn(match, choice));
    return { seat, decision: frozenCopy(found), step };
  };
  const blame = (error: unknown): never => refuse(faultOfBot(seat, step, error));
  let returned: unknown;
  try {
    returned = callBot(match, choice, bot, draw);
    if (!isPromise(returned)) return accept(returned);
  } catch (error) {
    blame(error);
  }
  const move = Promise.resolve(returned).then(accept).catch(blame);
  move.catch(() => {});
  if (!later) refuse(brokenLaw(LAWS.legalBots, step, `the bot of seat ${seat} ${NOT_AWAITED}`));
  later(move);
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

/** The moves of these bots, by seat. Play stops where the first seat that is asked has none. */
export function botMoves(bots: readonly (Bot | undefined)[], later?: AwaitMove): MoveSource {
  return (match) => {
    const asked = waitedFor(match.next);
    if (!bots[asked[0]!.seat]) return undefined;
    const choice = firstOf(
      asked.filter(({ seat }) => bots[seat]),
      match,
    );
    const againstPeople = match.seats.some((_, seat) => !bots[seat]);
    return botMove(match, { choice, bot: bots[choice.seat]!, againstPeople, later });
  };
}
