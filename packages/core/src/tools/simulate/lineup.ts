/** Who sits where in a simulated game. */
import type { Bot, Game, Seat } from '../../contract/game.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { freeze, sameJson } from '../../json/json.js';
import { fieldOf } from '../../json/paths.js';
import { unwrap } from '../../problem/problem-error.js';
import { botsFor, type Seating } from '../../session/bots.js';
import type { Counted } from './event-counts.js';

/** The rules and the parsed setup of one of the variants being simulated. */
export interface Scenario {
  readonly game: Game;
  readonly setup: unknown;
}

/** One way of seating the players. A player's number is their seat before any rotation. */
export interface Lineup extends Scenario {
  readonly seats: readonly Seat[];
  /** By player, the seat. */
  readonly seatOf: readonly number[];
  /** By seat: the player who sits there, and that player's bot. */
  readonly players: readonly number[];
  readonly bots: readonly Bot[];
}

const CHECKED_ROTATIONS = 12;

/** The players moved along the seats. A game without `rotate` keeps its setup, and only the bots move. */
export function lineupsOf({ game, setup: unrotated }: Scenario, seating: Seating): (by: number) => Lineup {
  const usual = game.seats(unrotated);
  const bots = botsFor(game, usual, seating);
  const shifted = (shift: number): number[] => usual.map((_, seat) => (seat + shift) % usual.length);
  return (by) => {
    const rotated = by > 0 && game.rotate ? game.rotate(unrotated, by) : unrotated;
    // Asking the schema takes longer than most games do, so of a large table's rotations only the first few are checked.
    const setup =
      rotated !== unrotated && by <= CHECKED_ROTATIONS ? unwrap(storableSetup(game, rotated)) : freeze(rotated);
    const seats = game.seats(setup);
    // `rotate` should move each player up by `by` seats. The seats, or a list in the setup, may show that it goes the other way.
    const [forth, back] = [shifted(usual.length - by), shifted(by)];
    const lists = [[usual, seats], ...Object.entries(unrotated ?? {}).map(([key, was]) => [was, fieldOf(setup, key)])];
    const turnedBack = lists.some(([was, is]) => {
      const fits = (order: number[]): boolean =>
        order.every((player, seat) => sameJson(fieldOf(was, player), fieldOf(is, seat)));
      return Array.isArray(is) && fits(back) && !fits(forth);
    });
    const [players, seatOf] = turnedBack ? [back, forth] : [forth, back];
    return { game, setup, seats, seatOf, players, bots: players.map((player) => bots[player]!) };
  };
}

/** What is simulated, apart from its rules and bots. */
export interface SimulationPlan {
  readonly seed: string;
  readonly rotate: boolean;
  readonly maxSteps: number;
  readonly counted?: readonly Counted[];
  /** Whether each game is listed, and whether with its record. */
  readonly list?: 'results' | 'records' | undefined;
}
