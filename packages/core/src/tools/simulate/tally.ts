/** The sums that a report is made from. They are plain JSON, so they can travel, and they add up. */
import type { Lineup } from './lineup.js';
import { addDifference, addMeasured, addMeasures, type Measures, noMeasures } from './measures.js';
import type { GameResult } from './play-one-game.js';

/** A game by its number in the simulation, and its length. */
export interface Extreme {
  game: number;
  steps: number;
}

/** The games of one variant. */
export interface Tally {
  games: number;
  steps: number;
  noWinner: number;
  unfinished: number;
  failed: number;
  /** The games that ended with scores. */
  scored: number;
  /** By player. */
  wins: number[];
  scores: number[];
  /** By seat, whoever sat there. */
  seatWins: number[];
  /** The number of games of each length. */
  lengths: Record<number, number>;
  shortest: Extreme | null;
  longest: Extreme | null;
  readonly measures: Measures;
}

/** Over pairs of games with one seed: the variant's figure less the other's. */
export interface Paired {
  /** Of the length, and then of each player's win as 0 or 1. */
  readonly sums: number[];
  readonly squares: number[];
  readonly measures: Measures;
}

const zeros = (length: number): number[] => Array<number>(length).fill(0);

export function emptyTally(players: number, counted: number): Tally {
  const counts = { games: 0, steps: 0, noWinner: 0, unfinished: 0, failed: 0, scored: 0 };
  const byPlayer = { wins: zeros(players), scores: zeros(players), seatWins: zeros(players) };
  return { ...counts, ...byPlayer, lengths: {}, shortest: null, longest: null, measures: noMeasures(counted) };
}

export function emptyPaired(players: number, counted: number): Paired {
  return { sums: zeros(players + 1), squares: zeros(players + 1), measures: noMeasures(counted) };
}

/** Counts game number `game`. */
export function countGame(
  tally: Tally,
  game: number,
  { steps, status, outcome, measured }: GameResult,
  { players }: Lineup,
): void {
  tally.games++;
  tally.steps += steps;
  tally.lengths[steps] = (tally.lengths[steps] ?? 0) + 1;
  if (!tally.shortest || steps < tally.shortest.steps) tally.shortest = { game, steps };
  if (!tally.longest || steps > tally.longest.steps) tally.longest = { game, steps };
  if (status !== 'finished') tally[status]++;
  if (measured) addMeasured(tally.measures, measured, outcome?.winners ?? [], players.length);
  if (!outcome) return;
  const { winners, scores } = outcome;
  if (winners.length === 0) tally.noWinner++;
  if (scores) tally.scored++;
  for (let seat = 0; seat < players.length; seat++) {
    const player = players[seat]!;
    if (scores) tally.scores[player]! += scores[seat] ?? 0;
    if (!winners.includes(seat)) continue;
    tally.wins[player]!++;
    tally.seatWins[seat]!++;
  }
}

/** Counts a pair of games. */
export function countPair(
  { sums, squares, measures }: Paired,
  results: readonly GameResult[],
  lineups: readonly Lineup[],
): void {
  const won = (scenario: number, player: number): number =>
    Number(results[scenario]!.outcome?.winners.includes(lineups[scenario]!.seatOf[player]!) ?? false);
  const [original, variant] = results as [GameResult, GameResult];
  for (let index = 0; index < sums.length; index++) {
    const difference = index === 0 ? variant.steps - original.steps : won(1, index - 1) - won(0, index - 1);
    sums[index]! += difference;
    squares[index]! += difference * difference;
  }
  if (original.measured && variant.measured)
    addDifference(measures, original.measured, variant.measured, sums.length - 1);
}

function addEach(into: Record<number, number>, more: Readonly<Record<number, number>>): void {
  for (const key in more) into[key] = (into[key] ?? 0) + more[key]!;
}

/** Adds later games to a tally. Of two games of one length, the earlier stays the example. */
export function addTally(tally: Tally, later: Tally): void {
  for (const key of ['games', 'steps', 'noWinner', 'unfinished', 'failed', 'scored'] as const) tally[key] += later[key];
  for (const key of ['wins', 'scores', 'seatWins', 'lengths'] as const) addEach(tally[key], later[key]);
  addMeasures(tally.measures, later.measures);
  if (!tally.shortest || (later.shortest && later.shortest.steps < tally.shortest.steps))
    tally.shortest = later.shortest;
  if (!tally.longest || (later.longest && later.longest.steps > tally.longest.steps)) tally.longest = later.longest;
}

export function addPaired(paired: Paired, later: Paired): void {
  addEach(paired.sums, later.sums);
  addEach(paired.squares, later.squares);
  addMeasures(paired.measures, later.measures);
}
