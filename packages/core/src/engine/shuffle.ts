import type { Draw } from './chance.js';

/**
 * The items in a random order. Each place in turn, from the first to the last but one, swaps with
 * `draw(place, last)`. Default stream: `main`.
 */
export function shuffle<Item>(items: readonly Item[], draw: Draw, stream?: string): Item[] {
  const order = [...items];
  for (let place = 0; place < order.length - 1; place++) {
    const picked = draw(place, order.length - 1, stream);
    [order[place], order[picked]] = [order[picked]!, order[place]!];
  }
  return order;
}
