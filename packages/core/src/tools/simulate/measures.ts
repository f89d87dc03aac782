/** The sums of a simulation's metrics and counts: of one variant's games, or of the differences within pairs. */
import type { Metrics } from '../../laws/metrics-law.js';
import {
  addCountDifference,
  addCountSums,
  addGameCount,
  type CountSums,
  emptyCountSums,
  type GameCount,
} from './event-counts.js';
import { addMoments, addNumber, type Moments, noMoments } from './statistics.js';

/** One metric. Its moments go by player, and a plain number counts for each. */
export interface MetricSums {
  games: number;
  byPlayer: boolean;
  readonly moments: Moments[];
}

/** All that is measured. `games` are those that have counts, which failed ones have not. */
export interface Measures {
  games: number;
  readonly metrics: Record<string, MetricSums>;
  readonly counts: CountSums[];
}

/** What was measured in one game. The lists of `metrics` go by player. */
export interface Measured {
  readonly metrics: Metrics;
  readonly counts: readonly GameCount[];
}

export const noMeasures = (counts: number): Measures => ({
  games: 0,
  metrics: {},
  counts: Array.from({ length: counts }, emptyCountSums),
});

function metricIn({ metrics }: Measures, name: string, players: number): MetricSums {
  if (!Object.hasOwn(metrics, name)) metrics[name] = { games: 0, byPlayer: false, moments: noMoments(players) };
  return metrics[name]!;
}

const ofPlayer = (value: Metrics[string], player: number): number =>
  typeof value === 'number' ? value : value[player]!;

function addMetric(into: MetricSums, value: Metrics[string], less: Metrics[string] = 0): void {
  into.games++;
  into.byPlayer ||= typeof value !== 'number' || typeof less !== 'number';
  for (const [player, moments] of into.moments.entries())
    addNumber(moments, ofPlayer(value, player) - ofPlayer(less, player));
}

/** Adds one game with these winning seats. */
export function addMeasured(
  into: Measures,
  { metrics, counts }: Measured,
  winners: readonly number[],
  players: number,
): void {
  into.games++;
  for (const [name, value] of Object.entries(metrics)) addMetric(metricIn(into, name, players), value);
  for (const [at, count] of counts.entries()) addGameCount(into.counts[at]!, count, winners);
}

/** Adds the variant's figures less the original's. A metric that only one has is left out. */
export function addDifference(into: Measures, original: Measured, variant: Measured, players: number): void {
  into.games++;
  for (const [name, value] of Object.entries(variant.metrics))
    if (Object.hasOwn(original.metrics, name)) addMetric(metricIn(into, name, players), value, original.metrics[name]);
  for (const [at, count] of variant.counts.entries()) addCountDifference(into.counts[at]!, original.counts[at]!, count);
}

/** Adds the measures of later games. A worker of the first release sends none. */
export function addMeasures(into: Measures, later: Measures | undefined): void {
  if (!later) return;
  into.games += later.games;
  for (const [name, { games, byPlayer, moments }] of Object.entries(later.metrics)) {
    const metric = metricIn(into, name, moments.length);
    metric.games += games;
    metric.byPlayer ||= byPlayer;
    addMoments(metric.moments, moments);
  }
  for (const [at, count] of later.counts.entries()) addCountSums(into.counts[at]!, count);
}
