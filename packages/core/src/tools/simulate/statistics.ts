/** Means and rates, with their 95 % intervals. */

/** The ends of a 95 % interval. */
export type Interval = readonly [low: number, high: number];

/** The sum of some numbers, and that of their squares. */
export interface Moments {
  sum: number;
  squares: number;
}

const Z = 1.959963984540054;

/** The moments of no numbers, so many times. */
export const noMoments = (length: number): Moments[] => Array.from({ length }, () => ({ sum: 0, squares: 0 }));

/** Adds one number. */
export function addNumber(into: Moments, value: number): void {
  into.sum += value;
  into.squares += value * value;
}

/** Adds each of these moments to its counterpart. */
export function addMoments(into: readonly Moments[], more: readonly Moments[]): void {
  for (const [at, { sum, squares }] of more.entries()) {
    into[at]!.sum += sum;
    into[at]!.squares += squares;
  }
}

/** Wilson's interval of a rate. */
export function wilson(wins: number, games: number): Interval {
  const centre = wins + (Z * Z) / 2;
  const spread = Z * Math.sqrt((wins * (games - wins)) / games + (Z * Z) / 4);
  return [
    wins === 0 ? 0 : (centre - spread) / (games + Z * Z),
    wins === games ? 1 : (centre + spread) / (games + Z * Z),
  ];
}

/** A mean, and its normal interval. */
export interface Mean {
  readonly mean: number;
  readonly interval: Interval;
}

/** The mean over so many games. One game says nothing of the spread, so it is taken to be as large as the figure. */
export function meanOf({ sum, squares }: Moments, games: number): Mean {
  const mean = sum / games;
  const variance = games > 1 ? Math.max(0, squares - sum * mean) / (games - 1) : Math.max(1, squares);
  const margin = Z * Math.sqrt(variance / games);
  return { mean, interval: [mean - margin, mean + margin] };
}
