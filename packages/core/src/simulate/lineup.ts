/** Who sits where in a simulated game. */
import type { Bot, Game, Seat } from '../engine/game.js';
import { fieldOf, sameJson } from '../engine/json.js';
import { orThrow } from '../engine/refusal.js';
import { storableSetup } from '../engine/setup.js';
import { botsFor, type Seating } from '../play/bots.js';

/** The rules and the parsed setup of one of the variants being simulated. */
export interface Arm {
  readonly game: Game;
  readonly setup: unknown;
}

/** One way of seating the players. A player's number is their seat before any rotation. */
export interface Lineup extends Arm {
  readonly seats: readonly Seat[];
  /** By seat: the player who sits there, and that player's bot. */
  readonly players: readonly number[];
  readonly bots: readonly Bot[];
}

/** The players moved along the seats. A game without `rotate` keeps its setup, and only the bots move. */
export function lineupOf({ game, setup: unrotated }: Arm, seating: Seating, by: number): Lineup {
  const usual = game.seats(unrotated);
  const setup = by > 0 && game.rotate ? orThrow(storableSetup(game, game.rotate(unrotated, by))) : unrotated;
  const seats = game.seats(setup);
  // `rotate` should move each player up by `by` seats. The seats, or a list in the setup, may show that it goes the other way.
  const [forth, back] = [usual.length - by, by].map((shift) =>
    usual.map((_, seat) => (seat + shift) % usual.length),
  ) as [number[], number[]];
  const lists = [[usual, seats], ...Object.entries(unrotated ?? {}).map(([key, was]) => [was, fieldOf(setup, key)])];
  const turnedBack = lists.some(([was, is]) => {
    const fits = (order: readonly number[]): boolean =>
      sameJson(
        order.map((player) => fieldOf(was, player)),
        is,
      );
    return fits(back) && !fits(forth);
  });
  const players = turnedBack ? back : forth;
  const bots = botsFor(game, usual, seating);
  return { game, setup, seats, players, bots: players.map((player) => bots[player]!) };
}
