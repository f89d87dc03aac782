import { sameJson } from '../json/json.js';
import { quote } from '../problem/format-problem.js';

/** The draws that make `shuffle(items, draw)` give this order. `wanted` may name only the first few items. */
export function drawsForShuffle<Item>(items: readonly Item[], wanted: readonly Item[]): number[] {
  const order = [...items];
  const draws = wanted.map((item, place) => {
    const from = order.findIndex((other, index) => index >= place && sameJson(other, item));
    if (from < 0) throw new Error(`${quote(item)} is wanted at place ${place}, but no such item is left.`);
    [order[place], order[from]] = [order[from]!, order[place]!];
    return from;
  });
  return Array.from({ length: items.length - 1 }, (_, place) => draws[place] ?? place);
}
