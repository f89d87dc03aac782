/**
 * The seeded streams once more, for simulations. seedrandom makes four closures for each stream of each game, which took
 * a sixth of a Monopoly simulation. These generators are made once and seeded again; a test holds them to seedrandom's.
 */
import { hash } from '../json/hash.js';
import { uniform } from './dice.js';

const WARM_UP = 20;

/** Neves and Araujo's Tyche-i, with the rotations that seedrandom gives it. */
class Tyche {
  /** The number of the game that it was last seeded for. */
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

/** The dice of one game after another. They cannot be saved. */
export class ReusableDice {
  readonly #streams = new Map<string, Tyche>();
  #game = 0;
  #seedHash = 0;

  /** Starts the game whose seed has this hash. */
  start(seedHash: number): void {
    this.#game++;
    this.#seedHash = seedHash;
  }

  draw(min: number, max: number, stream: string): number {
    const generator = this.#streams.get(stream);
    return uniform(generator?.game === this.#game ? generator : this.#open(stream, generator), min, max);
  }

  #open(stream: string, known: Tyche | undefined): Tyche {
    const generator = known ?? new Tyche();
    if (!known) this.#streams.set(stream, generator);
    generator.game = this.#game;
    generator.seed(hash(stream, this.#seedHash));
    return generator;
  }
}
