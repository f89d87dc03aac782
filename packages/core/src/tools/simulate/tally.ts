/** The sums that a report is made from. They are plain JSON, so they can travel, and they add up. */
import { noSearches, type Searches } from '../../bots/imagine.js';
import type { Metrics } from '../../laws/metrics-law.js';
import { addValues, type GameCount, noValues, sumsOfValue, type CountedValues } from './event-counts.js';
import type { GameResult } from './game-result.js';
import type { Lineup } from './lineup.js';
import { addNumber, addSum, addSums, type Sum, zeros } from './sum.js';

/** A game by its number in the simulation, and its length. */
export interface Extreme {
  readonly game: number;
  readonly steps: number;
}

/** A metric's sums by player. A plain number counts for each player. */
interface MetricSums {
  byPlayer: boolean;
  readonly sums: Sum[];
}

/** The games of one variant, or the differences within pairs of games. Most wins and counts are zero, and those are not added. */
export interface Tally {
  readonly games: Record<
    'all' | 'measured' | 'noWinner' | 'unfinished' | 'noneAllowed' | 'failed' | 'optionalSkipped',
    number
  >;
  readonly steps: Sum;
  readonly searches: Searches;
  /** By player. */
  readonly wins: Sum[];
  readonly scores: Sum[];
  /** By seat, whoever sat there. */
  readonly seatWins: Sum[];
  /** By their names as JSON, which no object inherits. */
  readonly metrics: Record<string, MetricSums>;
  readonly counts: CountedValues[];
  /** The number of games of each length. */
  readonly lengths: Record<number, number>;
  shortest?: Extreme;
  longest?: Extreme;
}

const noSums = (length: number): Sum[] => Array.from({ length }, () => zeros());

/** The tally of no games. */
export function emptyTally(players: number, counted: number): Tally {
  return {
    games: { all: 0, measured: 0, noWinner: 0, unfinished: 0, noneAllowed: 0, failed: 0, optionalSkipped: 0 },
    steps: zeros(),
    searches: noSearches(),
    wins: noSums(players),
    scores: noSums(players),
    seatWins: noSums(players),
    metrics: {},
    counts: Array.from({ length: counted }, noValues),
    lengths: {},
  };
}

function metricIn({ metrics, wins }: Tally, key: string): MetricSums {
  return (metrics[key] ??= { byPlayer: false, sums: noSums(wins.length) });
}

function addMetric(tally: Tally, name: string, value: Metrics[string], less: Metrics[string] = 0): void {
  const metric = metricIn(tally, JSON.stringify(name));
  const ofPlayer = (one: Metrics[string], player: number): number => (typeof one === 'number' ? one : one[player]!);
  metric.byPlayer ||= typeof value !== 'number' || typeof less !== 'number';
  for (const [player, sum] of metric.sums.entries()) addNumber(sum, ofPlayer(value, player) - ofPlayer(less, player));
}

function addCount(into: CountedValues, count: GameCount, winners: readonly number[]): void {
  for (const [key, { times, seats }] of count) {
    const sums = sumsOfValue(into, key);
    if (!sums) continue;
    addNumber(sums.times, times);
    addNumber(sums.seats, seats.size);
    addNumber(sums.wins, winners.filter((seat) => seats.has(seat)).length);
  }
}

function addSearches(into: Searches, { all, skipped }: Searches): void {
  into.all += all;
  into.skipped += skipped;
}

/** Counts game number `game`. Of two games of one length, the earlier stays the example. */
export function countGame(tally: Tally, game: number, result: GameResult, { players }: Lineup): void {
  const { steps, status, outcome, measured } = result;
  const winners = outcome?.winners ?? [];
  tally.games.all++;
  if (status !== 'finished') tally.games[status]++;
  else if (winners.length === 0) tally.games.noWinner++;
  if (result.noneAllowed) tally.games.noneAllowed++;
  if (result.optionalSkipped) tally.games.optionalSkipped++;
  addNumber(tally.steps, steps);
  addSearches(tally.searches, result.searches);
  tally.lengths[steps] = (tally.lengths[steps] ?? 0) + 1;
  if (!tally.shortest || steps < tally.shortest.steps) tally.shortest = { game, steps };
  if (!tally.longest || steps > tally.longest.steps) tally.longest = { game, steps };
  for (let seat = 0; seat < players.length; seat++) {
    if (outcome?.scores) addNumber(tally.scores[players[seat]!]!, outcome.scores[seat]!);
    if (!winners.includes(seat)) continue;
    addNumber(tally.wins[players[seat]!]!, 1);
    addNumber(tally.seatWins[seat]!, 1);
  }
  if (!measured) return;
  tally.games.measured++;
  for (const [name, value] of Object.entries(measured.metrics)) addMetric(tally, name, value);
  for (const [at, count] of measured.counts.entries()) addCount(tally.counts[at]!, count, winners);
}

/** Counts the variant's numbers less the original's. A pair counts only if both games finished, and a metric only if both have it. */
export function countPair(tally: Tally, original: GameResult, variant: GameResult, { seatOf }: Lineup): void {
  if (!original.outcome || !variant.outcome) return;
  tally.games.all++;
  tally.games.measured++;
  addNumber(tally.steps, variant.steps - original.steps);
  for (const [player, seat] of seatOf.entries()) {
    const gained = Number(variant.outcome.winners.includes(seat)) - Number(original.outcome.winners.includes(seat));
    if (gained !== 0) addNumber(tally.wins[player]!, gained);
  }
  const before = original.measured;
  const after = variant.measured;
  if (!before || !after) return;
  for (const [name, value] of Object.entries(after.metrics))
    if (Object.hasOwn(before.metrics, name)) addMetric(tally, name, value, before.metrics[name]);
  for (const [at, values] of tally.counts.entries()) {
    const was = before.counts[at]!;
    const is = after.counts[at]!;
    for (const key of new Set([...was.keys(), ...is.keys()])) {
      const sums = sumsOfValue(values, key);
      if (sums) addNumber(sums.times, (is.get(key)?.times ?? 0) - (was.get(key)?.times ?? 0));
    }
  }
}

function addEach(into: Record<string, number>, later: Readonly<Record<string, number>>): void {
  for (const [key, games] of Object.entries(later)) into[key] = (into[key] ?? 0) + games;
}

/** Adds later games to a tally. */
export function addTally(tally: Tally, later: Tally): void {
  addEach(tally.games, later.games);
  addEach(tally.lengths, later.lengths);
  addSum(tally.steps, later.steps);
  addSearches(tally.searches, later.searches);
  for (const key of ['wins', 'scores', 'seatWins'] as const) addSums(tally[key], later[key]);
  for (const [key, { byPlayer, sums }] of Object.entries(later.metrics)) {
    const metric = metricIn(tally, key);
    metric.byPlayer ||= byPlayer;
    addSums(metric.sums, sums);
  }
  for (const [at, values] of later.counts.entries()) addValues(tally.counts[at]!, values);
  const { shortest, longest } = later;
  if (shortest && (!tally.shortest || shortest.steps < tally.shortest.steps)) tally.shortest = shortest;
  if (longest && (!tally.longest || longest.steps > tally.longest.steps)) tally.longest = longest;
}
