import seedrandom from 'seedrandom';
import type { Draw } from '../contract/chance.js';
import { hash, scramble } from '../json/hash.js';
import { refuse } from '../problem/problem-error.js';
import { Tyche, type TycheState } from './tyche.js';

/** Where a game's chance stands between two steps. */
export type Chance = Seeded | Scripted;

interface Seeded {
  readonly seedHash: number;
  /** The streams that have been drawn from. Each step copies them, which is quicker for a list than for a map. */
  readonly streams: readonly { readonly name: string; readonly state: TycheState }[];
}

interface Scripted {
  readonly script: readonly number[];
  readonly used: number;
}

/** Chance while steps are being taken. Its callers have checked the range with `checkRange`. */
export interface Dice {
  draw(min: number, max: number, stream: string): number;
  save(): Chance;
}

interface Bits {
  int32(): number;
}

const TWO_32 = 2 ** 32;

/** Throws unless `draw` can serve this range. */
export function checkRange(min: number, max: number): void {
  if (Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max && max - min < TWO_32) return;
  throw new RangeError(`draw(${min}, ${max}) needs whole numbers, min <= max, and at most 2^32 values`);
}

const bucketOf = (size: number): number => Math.floor(TWO_32 / size);

/** Those of the small ranges, which saves most draws one of their two divisions. */
const BUCKETS = Float64Array.from({ length: 128 }, (_, size) => bucketOf(size));

/** Cuts the 32-bit numbers into equal buckets and draws again on what is left over, so there is no bias. */
export function uniform(bits: Bits, min: number, max: number): number {
  const size = max - min + 1;
  const bucket = size < 128 ? BUCKETS[size]! : bucketOf(size);
  for (;;) {
    const offset = Math.floor((bits.int32() >>> 0) / bucket);
    if (offset < size) return min + offset;
  }
}

/** seedrandom's types ask for a string, though it takes a whole number, and twice as fast. */
const tychei = seedrandom.tychei as unknown as (seed: number, options: { state: true }) => { state(): TycheState };

class SeededDice implements Dice {
  readonly #from: Seeded;
  /** A step seldom draws from more than one or two. */
  readonly #inUse: { readonly name: string; readonly generator: Tyche }[] = [];

  constructor(from: Seeded) {
    this.#from = from;
  }

  draw(min: number, max: number, stream: string): number {
    return uniform(this.#inUse.findLast(({ name }) => name === stream)?.generator ?? this.#open(stream), min, max);
  }

  save(): Chance {
    if (this.#inUse.length === 0) return this.#from;
    const streams = this.#from.streams.slice();
    for (const { name, generator } of this.#inUse) {
      const at = streams.findIndex((saved) => saved.name === name);
      streams[at < 0 ? streams.length : at] = { name, state: generator.save() };
    }
    return { seedHash: this.#from.seedHash, streams };
  }

  #open(name: string): Tyche {
    const { streams, seedHash } = this.#from;
    const state =
      streams.find((saved) => saved.name === name)?.state ?? tychei(hash(name, seedHash), { state: true }).state();
    const generator = new Tyche().restore(state);
    this.#inUse.push({ name, generator });
    return generator;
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
    return { script: this.#script, used: this.#used };
  }
}

/** Chance in which each named stream is its own generator, made on first use. */
export function seeded(seed: string): Seeded {
  return { seedHash: hash(seed), streams: [] };
}

/** Chance that gives these numbers in order, whatever the stream. */
export function scripted(script: readonly number[], used: number = 0): Chance {
  return { script, used };
}

/** Dice that go on from where `chance` stands, leaving it as it is. */
export function diceOf(chance: Chance): Dice {
  return 'script' in chance ? new ScriptedDice(chance) : new SeededDice(chance);
}

/** A draw from a range of any width, made of draws that `draw` can serve. */
export function drawWide(draw: Draw, min: number, max: number): number {
  if (!(max - min >= TWO_32)) return draw(min, max);
  for (;;) {
    const offset = draw(0, Math.floor((max - min) / TWO_32)) * TWO_32 + draw(0, TWO_32 - 1);
    if (offset <= max - min) return min + offset;
  }
}

const NO_SEED = hash('');

/**
 * A bot's chance for one decision. It depends only on the seed, the seat and the step, so a resumed game goes on
 * as it would have. It hashes a counter, because seeding a generator would cost more than most steps.
 */
export class BotDice {
  /** The two halves of the seed's hash. */
  #low = 0;
  #high = 0;
  #key = 0;
  #counter = 0;

  /** Starts the game that has this chance. */
  start(chance: Chance): this {
    const seedHash = 'script' in chance ? NO_SEED : chance.seedHash;
    this.#low = seedHash | 0;
    this.#high = (seedHash / TWO_32) | 0;
    return this;
  }

  /** Starts the draws of this seat at this step. */
  turnTo(seat: number, step: number): this {
    this.#key = scramble((scramble(this.#low ^ step) + seat) | 0) ^ this.#high;
    this.#counter = scramble((this.#low + Math.imul(step, 0x9e3779b9)) | 0);
    return this;
  }

  int32(): number {
    const counter = this.#counter;
    this.#counter = (counter + 1) | 0;
    return scramble(scramble(counter) ^ this.#key);
  }

  readonly draw: Draw = (min, max) => {
    checkRange(min, max);
    return uniform(this, min, max);
  };
}

/** A bot's `draw` for one decision. */
export function botDraw(chance: Chance, seat: number, step: number): Draw {
  return new BotDice().start(chance).turnTo(seat, step).draw;
}
