/** Who sits where in a simulated game. */
import type { Bot, Game, Seat } from '../../contract/game.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { sameJson } from '../../json/json.js';
import { fieldOf } from '../../json/paths.js';
import { unwrap } from '../../problem/problem-error.js';
import { botsFor, type Seating } from '../../session/bots.js';

/** The rules and the parsed setup of one of the variants being simulated. */
export interface Scenario {
  readonly game: Game;
  readonly setup: unknown;
}

/** One way of seating the players. A player's number is their seat before any rotation. */
export interface Lineup extends Scenario {
  readonly seats: readonly Seat[];
  /** By seat: the player who sits there, and that player's bot. */
  readonly players: readonly number[];
  readonly bots: readonly Bot[];
}

/** The players moved along the seats. A game without `rotate` keeps its setup, and only the bots move. */
export function lineupOf({ game, setup: unrotated }: Scenario, seating: Seating, by: number): Lineup {
  const usual = game.seats(unrotated);
  const setup = by > 0 && game.rotate ? unwrap(storableSetup(game, game.rotate(unrotated, by))) : unrotated;
  const seats = game.seats(setup);
  // `rotate` should move each player up by `by` seats. The seats, or a list in the setup, may show that it goes the other way.
  const [forth, back] = [usual.length - by, by].map((shift) =>
    usual.map((_, seat) => (seat + shift) % usual.length),
  ) as [number[], number[]];
  const lists = [[usual, seats], ...Object.entries(unrotated ?? {}).map(([key, was]) => [was, fieldOf(setup, key)])];
  const turnedBack = lists.some(([was, is]) => {
    const fits = (order: number[]): boolean =>
      order.every((player, seat) => sameJson(fieldOf(was, player), fieldOf(is, seat)));
    return Array.isArray(is) && fits(back) && !fits(forth);
  });
  const players = turnedBack ? back : forth;
  const bots = botsFor(game, usual, seating);
  return { game, setup, seats, players, bots: players.map((player) => bots[player]!) };
}
