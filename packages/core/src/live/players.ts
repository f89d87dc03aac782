/** Who plays each seat of a game in progress. The record keeps that, so whoever opens it finds the same table. */
import { findBot, type SeatBot } from '../bots/bots.js';
import type { Bot, Game, OutOfTurnBot, Seat } from '../contract/game.js';
import { sameJson } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { catchProblem, refuseInput, unlessProblem } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { formatSeatedLine, type Player, type Seated } from '../record/seated-line.js';
import { RECORD, type Recording, withDraft } from './recording.js';

/** The players that the record notes. */
export function seatedIn(recording: Recording): Seated {
  return recording[RECORD].seated ?? {};
}

/** The recording with these players in their seats, and the other seats as they were. A change adds a line to the record. */
export function seatPlayers(recording: Recording, players: Seated): Recording {
  const seated = { ...seatedIn(recording), ...players };
  if (sameJson(seated, seatedIn(recording))) return recording;
  const draft = recording[RECORD];
  return withDraft(recording, { ...draft, text: draft.text + formatSeatedLine(seated), seated });
}

/** Each seat's player: the one who was seated there, or else the game's own bot, or else a person. */
export function playersIn(seats: readonly Seat[], seated: Seated): Player[] {
  return seats.map(({ bot = null }, seat) => (seat in seated ? seated[seat]! : bot));
}

/** The player that a user means by this word. A game's own bots come first. It throws if there is no such bot. */
export function playerNamed(game: Game, name: string): Player {
  if (name === 'person' && !game.bots?.person) return null;
  findBot(game, name);
  return name;
}

/** Gives the bot of a module, if the user has named that module. A record never makes anything load. */
type ModuleBot = (module: string, seat: number) => Bot | OutOfTurnBot | undefined;

/** A seat's bot, or nothing where a person plays. It throws if that bot is missing: then ask who is to play there. */
export function botInSeat(recording: Recording, seat: number, moduleBot?: ModuleBot): SeatBot | undefined {
  const { game, match } = recording;
  const player = playersIn(match.seats, seatedIn(recording))[seat]!;
  if (player === null) return undefined;
  const playedBy = `${match.seats[seat]!.name} (seat ${seat}) is played by the bot`;
  if (typeof player === 'string')
    return (
      unlessProblem(() => findBot(game, player)) ??
      refuseInput(`${playedBy} ${quote(player)}, which these rules do not have.`)
    );
  const bot = moduleBot?.(player.module, seat);
  return bot
    ? findBot(game, bot)
    : refuseInput(`${playedBy} of ${quote(player.module)}, and a record loads no module.`);
}

/** `botInSeat` for every seat, each with its own problem. */
export function botsOfSeats(recording: Recording, moduleBot: ModuleBot): OrProblem<SeatBot | undefined>[] {
  return recording.match.seats.map((_, seat) => catchProblem(() => botInSeat(recording, seat, moduleBot)));
}
