/** A game's own chance: from a seed, or from a list of draws. */
import type { Draw } from '../contract/chance.js';
import { hash } from '../json/hash.js';
import { refuse } from '../problem/problem-error.js';
import { ChaChaStream, keyFor, type Stream, tycheStream, uniform } from './generators.js';

/** Where a game's chance stands between two steps. */
export type Chance = Seeded | Scripted;

/** Chance in which each named stream is a generator of its own. */
export interface Seeded {
  readonly seed: string;
  readonly seedHash: number;
  readonly generator: 'tychei' | 'chacha20';
  /** The streams that have been drawn from. */
  readonly streams: readonly { readonly name: string; readonly state: unknown }[];
}

/** Chance that gives the numbers of a list in order, whatever the stream. */
export interface Scripted {
  readonly script: readonly number[];
  readonly used: number;
}

/** Where a rule's draws come from. Its callers have checked the range with `checkRange`. */
export interface DrawSource {
  draw(min: number, max: number, stream: string): number;
}

/** Chance while steps are being taken. */
interface Dice extends DrawSource {
  save(): Chance;
}

const LONG_SEED = 16;

/** Whether a seed is long enough to be a secret. A last `/NUMBER` does not count, so all games of a simulation are alike. */
export function isLongSeed(seed: string): boolean {
  return seed.length >= LONG_SEED && Array.from(seed.replace(/\/\d+$/, '')).length >= LONG_SEED;
}

/** The chance of a seed. A new game has the generator that suits its seed, and a record names its own. */
export function seeded(
  seed: string,
  generator: Seeded['generator'] = isLongSeed(seed) ? 'chacha20' : 'tychei',
): Seeded {
  return { seed, seedHash: hash(seed), generator, streams: [] };
}

/** The chance of a list of draws. */
export function scripted(script: readonly number[], used: number = 0): Scripted {
  return { script, used };
}

class SeededDice implements Dice {
  readonly #from: Seeded;
  readonly #open = new Map<string, Stream>();

  constructor(from: Seeded) {
    this.#from = from;
  }

  draw(min: number, max: number, name: string): number {
    return uniform(this.#open.get(name) ?? this.#openStream(name), min, max);
  }

  save(): Chance {
    if (this.#open.size === 0) return this.#from;
    const { seed, seedHash, generator } = this.#from;
    const streams = this.#from.streams.filter(({ name }) => !this.#open.has(name));
    for (const [name, stream] of this.#open) streams.push({ name, state: stream.state() });
    return { seed, seedHash, generator, streams };
  }

  #openStream(name: string): Stream {
    const { seed, seedHash, generator, streams } = this.#from;
    const state = streams.find((saved) => saved.name === name)?.state;
    const stream =
      generator === 'chacha20'
        ? new ChaChaStream(keyFor(seed, `draws:${name}`), { used: state as number | undefined })
        : tycheStream(hash(name, seedHash), state);
    this.#open.set(name, stream);
    return stream;
  }
}

class ScriptedDice implements Dice {
  readonly #script: readonly number[];
  #used: number;

  constructor({ script, used }: Scripted) {
    this.#script = script;
    this.#used = used;
  }

  draw(min: number, max: number): number {
    const index = this.#used;
    const value = this.#script[index];
    if (value === undefined) refuse({ kind: 'outOfDraws', min, max });
    if (value < min || value > max) refuse({ kind: 'drawOutOfRange', index, value, min, max });
    this.#used++;
    return value;
  }

  save(): Chance {
    return scripted(this.#script, this.#used);
  }
}

/** Dice that go on from where `chance` stands, leaving it as it is. */
export function diceOf(chance: Chance): Dice {
  return 'script' in chance ? new ScriptedDice(chance) : new SeededDice(chance);
}

const TWO_32 = 2 ** 32;

/** A draw from a range of any width, made of draws that `draw` can serve. */
export function drawWide(draw: Draw, min: number, max: number): number {
  if (!(max - min >= TWO_32)) return draw(min, max);
  for (;;) {
    const offset = draw(0, Math.floor((max - min) / TWO_32)) * TWO_32 + draw(0, TWO_32 - 1);
    if (offset <= max - min) return min + offset;
  }
}
