import { callsOutOfTurn, firstMove, firstOf } from '../bots/bot-move.js';
import { findBot, type SeatBot, usualBot } from '../bots/bots.js';
import type { Bot, GameTypes, OutOfTurnBot } from '../contract/game.js';
import { assertCall, type KeysOf } from '../contract/validate-call.js';
import { choiceOf, type Move, seatsAsked, waitedFor } from '../engine/choices.js';
import { OPTIONAL_MOVES } from '../engine/match.js';
import { seatsOffered } from '../engine/optional-moves.js';
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput } from '../problem/problem-error.js';
import { botInSeat, playersIn, seatedIn } from './players.js';
import type { Recording } from './recording.js';

/** Whose move `askBot` gives. */
export interface AskBotOptions {
  /** Default: a bot with an optional move, then a seat that is asked and has a bot, then a person's. Among several, the seed decides. */
  readonly seat?: number;
}

const OPTIONS: KeysOf<AskBotOptions> = { seat: true };

/** The bot that plays a seat in this call. */
type BotOf = (seat: number) => SeatBot;

const playersOf = (recording: Recording): unknown[] => playersIn(recording.match.seats, seatedIn(recording));

const isAgainstPeople = (recording: Recording, own: number): boolean =>
  playersOf(recording).some((player, seat) => seat !== own && player === null);

function moveOfAnySeat(recording: Recording, botOf: BotOf): Move | undefined {
  const { match } = recording;
  const players = playersOf(recording);
  const hasBot = (seat: number): boolean => players[seat] !== null;
  const asked = waitedFor(match.next);
  const ofBots = asked.filter(({ seat }) => hasBot(seat));
  const choice = firstOf(ofBots.length > 0 ? ofBots : asked, match);
  // A person's optional moves are left to that person, unless the caller has seated no bot, and so plays every seat.
  const playsAll = players.every((player) => player === null);
  const involved = new Set([...seatsOffered(match.next), ...match[OPTIONAL_MOVES].map(({ seat }) => seat)]);
  const bots = players.map((_, seat) => (involved.has(seat) && (playsAll || hasBot(seat)) ? botOf(seat) : undefined));
  const { seat } = choice;
  return firstMove(match, [
    ...callsOutOfTurn(match, bots, !players.every((_, other) => hasBot(other))),
    { seat, bot: botOf(seat), choice, againstPeople: isAgainstPeople(recording, seat) },
  ]);
}

function moveOfSeat(recording: Recording, botOf: BotOf, seat: unknown): Move | undefined {
  if (typeof seat !== 'number') refuseInput(`"seat" must be a number, not ${quote(seat)}.`);
  const { match } = recording;
  const waitingFor = seatsAsked(match.next);
  const outOfTurn = seatsOffered(match.next).includes(seat) ? botOf(seat).outOfTurn : undefined;
  if (!waitingFor.includes(seat) && !outOfTurn)
    refuse({ kind: 'wrongSeat', seat, asked: waitingFor[0]!, waitingFor, step: match.step + 1 });
  const call = { seat, againstPeople: isAgainstPeople(recording, seat) };
  const hasMoved = match[OPTIONAL_MOVES].some((move) => move.seat === seat);
  return firstMove(match, [
    ...(outOfTurn && !hasMoved ? [{ ...call, bot: outOfTurn }] : []),
    ...(waitingFor.includes(seat) ? [{ ...call, bot: botOf(seat), choice: choiceOf(match.next, seat)! }] : []),
  ]);
}

/**
 * A bot's move, ready for `play`. Default: the bot that the record or the game has in that seat, else the game's
 * `default`, else `random`. An unknown or faulty bot, or asking for a seat that is not asked, is a mistake in the
 * program, so it throws, with the `Problem` as the error's `cause`.
 */
export function askBot<T extends GameTypes>(
  recording: Recording<T>,
  bot?: string | NoInfer<Bot<T> | OutOfTurnBot<T>>,
  options?: { readonly seat?: never },
): Move<T>;
/** That seat's move. There is none if the seat has only optional choices, and its `outOfTurn` makes no move. */
export function askBot<T extends GameTypes>(
  recording: Recording<T>,
  bot: string | NoInfer<Bot<T> | OutOfTurnBot<T>> | undefined,
  options: AskBotOptions,
): Move<T> | undefined;
export function askBot(
  recording: Recording,
  named?: string | Bot | OutOfTurnBot,
  options: AskBotOptions = {},
): Move | undefined {
  const { game, match } = recording;
  assertCall(game, options, OPTIONS);
  const { next, step } = match;
  if (waitedFor(next).length === 0) refuse({ kind: next.kind === 'over' ? 'gameOver' : 'nobodyAsked', step: step + 1 });
  const botOf: BotOf = (seat) =>
    named ? findBot(game, named) : (botInSeat(recording, seat) ?? findBot(game, usualBot(game, match.seats[seat])));
  return 'seat' in options ? moveOfSeat(recording, botOf, options.seat) : moveOfAnySeat(recording, botOf);
}
