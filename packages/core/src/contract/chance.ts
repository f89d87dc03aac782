/** A uniform whole number from `min` to `max`, both included. Default stream: `main`. */
export type Draw = (min: number, max: number, stream?: string) => number;

/** One call of `draw`, and what it gave. */
export interface Drawn {
  readonly min: number;
  readonly max: number;
  readonly stream: string;
  readonly value: number;
}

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
