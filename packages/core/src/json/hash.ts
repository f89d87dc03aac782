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

/** `hash(text)` and `hash(text, from)`. Every step needs both, and one pass is quicker than two. */
export function hashTwice(text: string, from: number): { alone: number; chained: number } {
  let low = LOW;
  let high = HIGH;
  let chainedLow = from ^ LOW;
  let chainedHigh = (from / TWO_32) ^ HIGH;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = nextLow(low, unit);
    high = nextHigh(high, low);
    chainedLow = nextLow(chainedLow, unit);
    chainedHigh = nextHigh(chainedHigh, chainedLow);
  }
  return { alone: finish(low, high), chained: finish(chainedLow, chainedHigh) };
}
