/** Where random bits come from, and how they are cut to a range. All of this is part of the record format. */
import { chacha20 } from '@noble/ciphers/chacha.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import seedrandom from 'seedrandom';

/** A source of 32-bit numbers, signed or not. */
export interface Bits {
  int32(): number;
}

/** Bits that can say where they stand, as plain data, and be opened there again. */
export interface Stream extends Bits {
  state(): unknown;
}

const TWO_32 = 2 ** 32;

/** Throws unless `draw` can serve this range. */
export function checkRange(min: number, max: number): void {
  if (Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max && max - min < TWO_32) return;
  throw new RangeError(`draw(${min}, ${max}) needs whole numbers, min <= max, and at most 2^32 values`);
}

/** Cuts the 32-bit numbers into equal buckets and draws again on what is left over, so there is no bias. */
export function uniform(bits: Bits, min: number, max: number): number {
  const size = max - min + 1;
  const bucket = Math.floor(TWO_32 / size);
  for (;;) {
    const offset = Math.floor((bits.int32() >>> 0) / bucket);
    if (offset < size) return min + offset;
  }
}

/** seedrandom's types ask for a string, though it takes a whole number too. */
const tychei = seedrandom.tychei as unknown as (seed: number, options: { state: unknown }) => Stream;

/** seedrandom's Tyche-i, at its start or at a saved `state`. It is quick, and can be foreseen from a few of its numbers. */
export function tycheStream(seed: number, state: unknown = true): Stream {
  return tychei(seed, { state });
}

/** The key for one use of a seed. Nobody can work back from it to the seed, or to the key of another use. */
export function keyFor(seed: string, use: string): Uint8Array {
  return hmac(sha256, utf8ToBytes(seed), utf8ToBytes(use));
}

const WORDS_A_BLOCK = 16;

/** The little-endian words of ChaCha20's key stream (RFC 8439). Its state is the number of words that are used. */
export class ChaChaStream implements Stream {
  readonly #key: Uint8Array;
  readonly #nonce = new Uint8Array(12);
  #used: number;
  #block: DataView | undefined;

  constructor(key: Uint8Array, { nonce = 0, used = 0 }: { readonly nonce?: number; readonly used?: number }) {
    this.#key = key;
    this.#used = used;
    new DataView(this.#nonce.buffer).setBigUint64(0, BigInt(nonce), true);
  }

  int32(): number {
    const word = this.#used % WORDS_A_BLOCK;
    if (word === 0 || !this.#block) {
      const bytes = new Uint8Array(4 * WORDS_A_BLOCK);
      chacha20(this.#key, this.#nonce, bytes, bytes, Math.floor(this.#used / WORDS_A_BLOCK));
      this.#block = new DataView(bytes.buffer);
    }
    this.#used++;
    return this.#block.getUint32(4 * word, true);
  }

  state(): number {
    return this.#used;
  }
}
