import { hash } from '../json/hash.js';
import { uniform } from './dice.js';
import { Tyche } from './tyche.js';

/** The seeded dice of one game after another, for simulations. Their generators are made once, and cannot be saved. */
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
