/**
 * `explore` merges states that are equal as JSON. But a rule can also read the order of an object's keys, and so tell two
 * of them apart. This holds the other orders in which states have come, so that each can be tried against the first.
 */
import type { Match } from '../../engine/match.js';
import { hash } from '../../json/hash.js';

/** Up to this many, every other order is tried. A set of n keys has n! orders, so after that each state tries one more. */
const MOST_ORDERS = 5000;

/** A state's text with its keys as they stand. What JSON cannot hold is left for the law of plain JSON to name. */
export function inKeyOrder(state: unknown): string {
  try {
    return JSON.stringify(state) ?? '';
  } catch {
    return '';
  }
}

/** A number for a state with the order of its keys. */
export const orderOf = (state: unknown): number => hash(inKeyOrder(state));

/** The other orders of the states of a graph. */
export class KeyOrders<Node> {
  /** Whether some order was left untried. */
  sampled = false;
  readonly #seen = new Set<number>();
  readonly #sampledNodes = new Set<Node>();
  #all: (readonly [Node, Match])[] = [];
  /** The order that comes last is the least like the first. */
  #latest = new Map<Node, Match>();

  /** Notes that a state has come in this order, which is not its first. */
  add(node: Node, match: Match, order: number): void {
    if (this.#seen.has(order)) return;
    if (this.#seen.size < MOST_ORDERS) {
      this.#seen.add(order);
      this.#all.push([node, match]);
    } else {
      this.sampled = true;
      if (!this.#sampledNodes.has(node)) this.#latest.set(node, match);
    }
  }

  /** The orders to try, of those that have come since it was last asked. */
  take(): (readonly [Node, Match])[] {
    const waiting = [...this.#all, ...this.#latest];
    for (const node of this.#latest.keys()) this.#sampledNodes.add(node);
    [this.#all, this.#latest] = [[], new Map()];
    return waiting;
  }
}
