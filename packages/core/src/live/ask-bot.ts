import { botMove, firstOf } from '../bots/bot-move.js';
import { findBot, usualBot } from '../bots/bots.js';
import type { Choice } from '../contract/choice.js';
import type { Bot, GameTypes } from '../contract/game.js';
import { assertCall, type KeysOf } from '../contract/validate-call.js';
import { choiceOf, type Move, seatsAsked, waitedFor } from '../engine/choices.js';
import type { Match } from '../engine/match.js';
import { quote } from '../problem/format-problem.js';
import { refuse, refuseInput } from '../problem/problem-error.js';
import type { Player } from '../record/seated-line.js';
import { botInSeat, playersIn, seatedIn } from './players.js';
import type { Recording } from './recording.js';

/** Whose move `askBot` gives. */
export interface AskBotOptions {
  /** Default: a seat that is asked and has a bot, before a person's. Among several, the seed decides. */
  readonly seat?: number;
}

const OPTIONS: KeysOf<AskBotOptions> = { seat: true };

function choiceToAsk(match: Match, players: readonly Player[], options: AskBotOptions): Choice {
  const { next } = match;
  const step = match.step + 1;
  const asked = waitedFor(next);
  if (asked.length === 0) refuse({ kind: next.kind === 'over' ? 'gameOver' : 'nobodyAsked', step });
  if (!('seat' in options)) {
    const ofBots = asked.filter(({ seat }) => players[seat]);
    return firstOf(ofBots.length > 0 ? ofBots : asked, match);
  }
  const { seat } = options;
  if (typeof seat !== 'number') refuseInput(`"seat" must be a number, not ${quote(seat)}.`);
  const waitingFor = seatsAsked(next);
  if (!waitingFor.includes(seat)) refuse({ kind: 'wrongSeat', seat, asked: waitingFor[0]!, waitingFor, step });
  return choiceOf(next, seat)!;
}

/**
 * A bot's move, ready for `play`. Default: the bot that the record or the game has in that seat, else the game's
 * `default`, else `random`. An unknown or faulty bot, or asking for a seat that is not asked, is a mistake in the
 * program, so it throws, with the `Problem` as the error's `cause`.
 */
export function askBot<T extends GameTypes>(
  recording: Recording<T>,
  bot?: string | NoInfer<Bot<T>>,
  options?: AskBotOptions,
): Move<T>;
export function askBot(recording: Recording, named?: string | Bot, options: AskBotOptions = {}): Move {
  const { game, match } = recording;
  assertCall(game, options, OPTIONS);
  const players = playersIn(match.seats, seatedIn(recording));
  const choice = choiceToAsk(match, players, options);
  const bot = named ? findBot(game, named) : botInSeat(recording, choice.seat);
  const againstPeople = players.some((player, seat) => seat !== choice.seat && player === null);
  return botMove(match, { choice, bot: bot ?? findBot(game, usualBot(game, match.seats[choice.seat])), againstPeople });
}
