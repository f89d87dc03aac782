/** The one kind of sum in a simulation. Wins, steps, scores, metrics and counts are all a number for each game. */

/** The numbers of some games. It is plain JSON, so it can travel. */
export interface Sum {
  games: number;
  total: number;
  /** Of the distances from the mean, as Welford has it, so that large numbers lose no precision. */
  squares: number;
  least: number;
  most: number;
}

/** The sum of so many games that all gave zero. */
export const zeros = (games: number = 0): Sum => ({ games, total: 0, squares: 0, least: 0, most: 0 });

/** Adds the sum of other games. */
export function addSum(into: Sum, { games, total, squares, least, most }: Sum): void {
  if (games === 0) return;
  if (into.games === 0) {
    into.least = least;
    into.most = most;
  } else {
    const gap = total / games - into.total / into.games;
    into.squares += (gap * gap * into.games * games) / (into.games + games);
    into.least = Math.min(into.least, least);
    into.most = Math.max(into.most, most);
  }
  into.games += games;
  into.total += total;
  into.squares += squares;
}

/** Adds one game's number. */
export function addNumber(into: Sum, value: number): void {
  addSum(into, { games: 1, total: value, squares: 0, least: value, most: value });
}

/** Adds each of these sums to its counterpart. */
export function addSums(into: readonly Sum[], later: readonly Sum[]): void {
  for (const [at, sum] of later.entries()) addSum(into[at]!, sum);
}

/** The sum over so many games, of which those that it lacks gave zero. */
export function filledTo(games: number, sum: Sum): Sum {
  const all = zeros(games - sum.games);
  addSum(all, sum);
  return all;
}

/** The total of each number times itself. */
export const totalOfSquares = ({ games, total, squares }: Sum): number => squares + (total * total) / (games || 1);
