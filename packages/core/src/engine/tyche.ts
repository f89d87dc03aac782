/**
 * Neves and Araujo's Tyche-i, with the rotations that seedrandom gives it; a test holds the two together. seedrandom makes
 * four closures and warms up for each generator, even for one that goes on from a saved state. That took a sixth of
 * a Monopoly simulation, and a tenth of a step.
 */

const WARM_UP = 20;

/** Where a generator stands, as seedrandom saves it. */
export interface TycheState {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
}

/** A generator that can be seeded again, or go on from a saved state. */
export class Tyche {
  /** For whoever reuses it: the number of the game that it was last seeded for. */
  game = 0;
  #a = 0;
  #b = 0;
  #c = 0;
  #d = 0;

  seed(value: number): void {
    this.#a = (value / 2 ** 32) | 0;
    this.#b = value | 0;
    this.#c = 0x9e3779b9 | 0;
    this.#d = 0x517cc1b7;
    for (let round = 0; round < WARM_UP; round++) this.int32();
  }

  restore({ a, b, c, d }: TycheState): this {
    this.#a = a;
    this.#b = b;
    this.#c = c;
    this.#d = d;
    return this;
  }

  save(): TycheState {
    return { a: this.#a, b: this.#b, c: this.#c, d: this.#d };
  }

  int32(): number {
    const b = (this.#b << 25) ^ (this.#b >>> 7) ^ this.#c;
    const c = (this.#c - this.#d) | 0;
    const d = (this.#d << 24) ^ (this.#d >>> 8) ^ this.#a;
    const a = (this.#a - b) | 0;
    this.#b = (b << 20) ^ (b >>> 12) ^ c;
    this.#c = (c - d) | 0;
    this.#d = (d << 16) ^ (this.#c >>> 16) ^ a;
    return (this.#a = (a - this.#b) | 0);
  }
}
