/** Who plays each seat of a game in progress. The record keeps that, so whoever opens it finds the same table. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Bot, Game, Seat } from '../contract/game.js';
import { sameJson } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { badInput, type OrProblem } from '../problem/problem.js';
import { formatSeatedLine, type Player, type Seated } from '../record/seated-line.js';
import { findBot } from './bots.js';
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

/** The player that a user means by this word. A game's own bots come first, as they do before `random` and `search`. */
export function playerNamed(game: Game, name: string): Player {
  return name === 'person' && !game.bots?.person ? null : name;
}

/**
 * Each seat's bot, or nothing where a person plays, or why its bot is missing: then ask who is to play there.
 * A record never makes anything load. `moduleBot` gives a module's bot only if the user has named that module.
 */
export function botsOfSeats(
  recording: Recording,
  moduleBot: (module: string, seat: number) => Bot | undefined,
): OrProblem<Bot | undefined>[] {
  const { game, match } = recording;
  return playersIn(match.seats, seatedIn(recording)).map((player, seat) => {
    if (player === null) return right(undefined);
    const playedBy = `${match.seats[seat]!.name} (seat ${seat}) is played by the bot`;
    if (typeof player === 'string') {
      const found = findBot(game, player);
      return isLeft(found) ? left(badInput(`${playedBy} ${quote(player)}, which these rules do not have.`)) : found;
    }
    const bot = moduleBot(player.module, seat);
    return bot ? right(bot) : left(badInput(`${playedBy} of ${quote(player.module)}, and a record loads no module.`));
  });
}
