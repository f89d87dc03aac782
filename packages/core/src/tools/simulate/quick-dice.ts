/**
 * The dice of a short seed, for one simulated game after another. A game may open a dozen streams, and making seedrandom's
 * generator anew for each takes an eighth of Monopoly's time. These are seeded again instead. A test holds them to seedrandom.
 */
import type { DrawSource } from '../../engine/dice.js';
import { type Bits, uniform } from '../../engine/generators.js';
import { hash } from '../../json/hash.js';

const WARM_UP = 20;

const rotateRight = (word: number, by: number): number => (word >>> by) | (word << (32 - by));

/** Tyche-i as seedrandom computes it. */
class Tyche implements Bits {
  /** The game that it was last seeded for. */
  game = 0;
  #a = 0;
  #b = 0;
  #c = 0;
  #d = 0;

  seed(seed: number): void {
    this.#a = (seed / 2 ** 32) | 0;
    this.#b = seed | 0;
    this.#c = 2654435769 | 0;
    this.#d = 1367130551;
    for (let round = 0; round < WARM_UP; round++) this.int32();
  }

  int32(): number {
    const b = rotateRight(this.#b, 7) ^ this.#c;
    const c = (this.#c - this.#d) | 0;
    const d = rotateRight(this.#d, 8) ^ this.#a;
    const a = (this.#a - b) | 0;
    this.#b = rotateRight(b, 12) ^ c;
    this.#c = (c - d) | 0;
    this.#d = (d << 16) ^ (this.#c >>> 16) ^ a;
    this.#a = (a - this.#b) | 0;
    return this.#a;
  }
}

/** Beyond this many streams, those of earlier games are forgotten. */
const MOST_STREAMS = 10_000;

/** Gives the draws of `diceOf`, and cannot be saved. */
export class QuickDice implements DrawSource {
  readonly #streams = new Map<string, Tyche>();
  #game = 0;
  #seedHash = 0;

  /** Starts the game whose seed has this hash. */
  start(seedHash: number): this {
    if (this.#streams.size > MOST_STREAMS) this.#streams.clear();
    this.#game++;
    this.#seedHash = seedHash;
    return this;
  }

  draw(min: number, max: number, name: string): number {
    const stream = this.#streams.get(name);
    return uniform(stream?.game === this.#game ? stream : this.#open(name, stream), min, max);
  }

  #open(name: string, known: Tyche | undefined): Tyche {
    const stream = known ?? new Tyche();
    if (!known) this.#streams.set(name, stream);
    stream.game = this.#game;
    stream.seed(hash(name, this.#seedHash));
    return stream;
  }
}
