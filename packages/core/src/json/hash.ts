const TWO_32 = 2 ** 32;

/** Spreads every bit of a 32-bit number over all 32, one to one. The constants are MurmurHash3's. */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

const LOW = 0x243f6a88;
const HIGH = 0x13198a2e;

function nextLow(low: number, unit: number): number {
  const mixed = Math.imul(low ^ unit, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function nextHigh(high: number, low: number): number {
  const mixed = Math.imul(high + low, 0x85ebca77);
  return mixed ^ (mixed >>> 13);
}

function finish(low: number, high: number): number {
  const lowBits = scramble(low + scramble(high));
  return (scramble(high ^ lowBits) >>> 11) * TWO_32 + (lowBits >>> 0);
}

/**
 * A 53-bit hash of the text's UTF-16 units, going on `from` an earlier hash. It is not cryptographic.
 * Every stream and digest rests on it, so it is part of the record format.
 */
export function hash(text: string, from: number = 0): number {
  let low = from ^ LOW;
  let high = (from / TWO_32) ^ HIGH;
  for (let at = 0; at < text.length; at++) {
    low = nextLow(low, text.charCodeAt(at));
    high = nextHigh(high, low);
  }
  return finish(low, high);
}

/** `hash(text)` and `hash(text, from)` in one pass, of a text that comes piece by piece. */
export class TwoHashes {
  #low = LOW;
  #high = HIGH;
  #chainedLow: number;
  #chainedHigh: number;

  constructor(from: number) {
    this.#chainedLow = from ^ LOW;
    this.#chainedHigh = (from / TWO_32) ^ HIGH;
  }

  get alone(): number {
    return finish(this.#low, this.#high);
  }

  get chained(): number {
    return finish(this.#chainedLow, this.#chainedHigh);
  }

  add(piece: string): void {
    let low = this.#low;
    let high = this.#high;
    let chainedLow = this.#chainedLow;
    let chainedHigh = this.#chainedHigh;
    for (let at = 0; at < piece.length; at++) {
      const unit = piece.charCodeAt(at);
      low = nextLow(low, unit);
      high = nextHigh(high, low);
      chainedLow = nextLow(chainedLow, unit);
      chainedHigh = nextHigh(chainedHigh, chainedLow);
    }
    this.#low = low;
    this.#high = high;
    this.#chainedLow = chainedLow;
    this.#chainedHigh = chainedHigh;
  }
}
