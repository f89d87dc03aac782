/** Who sits where in a simulated game. */
import { botsFor, type SeatBot, type Seating, usualBot } from '../../bots/bots.js';
import type { Game, Seat } from '../../contract/game.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { freeze, sameJson } from '../../json/json.js';
import { quote } from '../../problem/format-problem.js';
import { refuseInput } from '../../problem/problem-error.js';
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
  readonly bots: readonly SeatBot[];
}

const CHECKED_ROTATIONS = 12;

const namesOf = (seats: readonly Seat[]): string[] => seats.map(({ name }) => name);

/** Refuses a `rotate` that moves the names otherwise than the `players`. Names that stay put belong to the seats, and show nothing. */
function checkRotation(
  before: readonly string[],
  after: readonly string[],
  players: readonly number[],
  by: number,
): void {
  const expected = players.map((player) => before[player]!);
  if (sameJson(after, expected) || sameJson(after, before)) return;
  if (after.length === before.length && !sameJson(after.toSorted(), before.toSorted())) return;
  refuseInput(
    `"rotate" must move the player of each seat s to seat s + by. With by = ${by} the seats must be ${quote(expected)}, and they are ${quote(after)}.`,
  );
}

/** The players moved along the seats. A game without `rotate` keeps its setup, and only the bots move. */
export function lineupsOf({ game, setup: unrotated }: Scenario, seating: Seating): (by: number) => Lineup {
  const usual = game.seats(unrotated);
  const bots = botsFor(game, usual, seating);
  const shifted = (shift: number): number[] => usual.map((_, seat) => (seat + shift) % usual.length);
  return (by) => {
    const rotated = by > 0 && game.rotate ? game.rotate(unrotated, by) : unrotated;
    // Asking the schema takes longer than most games do, so of a large table's rotations only the first few are checked.
    const setup = rotated !== unrotated && by <= CHECKED_ROTATIONS ? storableSetup(game, rotated) : freeze(rotated);
    const seats = game.seats(setup);
    const players = shifted(usual.length - by);
    const seatOf = shifted(by);
    checkRotation(namesOf(usual), namesOf(seats), players, by);
    return { game, setup, seats, seatOf, players, bots: players.map((player) => bots[player]!) };
  };
}

/** By player, the name of the bot that plays unless another is asked for. */
export function usualBots({ game, setup }: Scenario): string[] {
  return game.seats(setup).map((seat) => usualBot(game, seat));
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
