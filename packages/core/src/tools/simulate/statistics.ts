/** Means and rates, with their 95 % intervals. The game is the unit of each. */
import { type Sum, totalOfSquares } from './sum.js';

/** The ends of a 95 % interval. */
export type Interval = readonly [low: number, high: number];

/** A mean, and its interval. */
export interface Mean {
  /** Over the games that were measured. */
  readonly mean: number;
  /** Its 95 % interval. */
  readonly interval: Interval;
}

const Z = 1.959963984540054;

/** Games are whole, and a score test treats them as if they were not. Without this correction, 95 % can be as little as 84 %. */
const HALF_A_GAME = 0.5;

/** Wilson's interval of a rate, with the correction for continuity. */
export function wilson(wins: number, games: number): Interval {
  const lowEnd = (times: number): number => {
    const least = times - HALF_A_GAME;
    if (least <= 0) return 0;
    return (least + (Z * Z) / 2 - Z * Math.sqrt((least * (games - least)) / games + (Z * Z) / 4)) / (games + Z * Z);
  };
  return [lowEnd(wins), 1 - lowEnd(games - wins)];
}

/**
 * The interval of a win rate among the `seats` that each game had. Seats of one game may all win or lose together, so each game
 * is one trial, weighted by its seats. Kish's formula says how many plain trials those are worth.
 */
export function wilsonOfSeats(rate: number, seats: Sum): Interval {
  const games = seats.total ** 2 / totalOfSquares(seats);
  return wilson(rate * games, games);
}

/**
 * Tango's interval of a change in a rate, with the correction for continuity. Each pair's number is 1 for a win that was gained,
 * -1 for one that was lost, and otherwise 0. (Statistics in Medicine 17, 1998, 891–908.)
 */
export function tango(changes: Sum): Interval {
  const { games, total } = changes;
  const changed = Math.round(totalOfSquares(changes));
  // A pair that turns from a gain to a loss moves the total by two.
  const correction = HALF_A_GAME * (1 + changed / games);
  const lowEnd = (net: number): number => {
    const lost = (changed - net) / 2;
    const isTooLow = (change: number): boolean => {
      const slope = (2 * games - net) * change - changed;
      const root = Math.sqrt(Math.max(0, slope * slope + 8 * games * lost * change * (1 - change)));
      const rateOfLosses = (root - slope) / (4 * games);
      const variance = Math.max(0, games * (2 * rateOfLosses + change * (1 - change)));
      return net - games * change - correction > Z * Math.sqrt(variance);
    };
    let low = -1;
    let high = net / games;
    while (high - low > 1e-12) {
      const middle = (low + high) / 2;
      if (isTooLow(middle)) low = middle;
      else high = middle;
    }
    return low;
  };
  return [lowEnd(total), -lowEnd(-total)];
}

const FIRST_QUANTILES = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706];

/** The 97.5 % quantile of Student's t. From 6 degrees of freedom on, Abramowitz and Stegun's 26.7.5 is right to three decimals. */
function studentT(freedom: number): number {
  const series = Z + 2.372271 / freedom + 2.822499 / freedom ** 2 + 2.55585 / freedom ** 3 + 1.589534 / freedom ** 4;
  return FIRST_QUANTILES[freedom - 1] ?? series;
}

/** How far from their mean the games of these sums have come out. If none has varied, it is their size, and at least `unit`. */
export function reachOf(sums: readonly Sum[], unit: number): number {
  const varied = sums.filter(({ least, most }) => least < most);
  if (varied.length === 0) return Math.max(unit, ...sums.map(({ most }) => Math.abs(most)));
  return Math.max(
    ...varied.map(({ games, total, least, most }) => Math.max(most - total / games, total / games - least)),
  );
}

/**
 * The mean, with Student's interval. That interval by itself is too narrow for what is rare, and has no width if it never came.
 * So each end is worked out as if one more game had come out on that side, twice as far from the mean as games have `reached`.
 * With less, a long tail is held in under 93 % of small simulations.
 */
export function meanOf({ games, total, squares }: Sum, reached: number): Mean {
  const mean = total / games;
  const reach = 2 * reached;
  const variance = squares / games + (reach * reach) / (games + 1);
  const margin = reach / (games + 1) + studentT(games) * Math.sqrt(variance / (games + 1));
  return { mean, interval: [mean - margin, mean + margin] };
}
