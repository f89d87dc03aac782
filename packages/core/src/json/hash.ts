const TWO_32 = 2 ** 32;

/** Spreads every bit of a 32-bit number over all 32, one to one. The constants are MurmurHash3's. */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/**
 * A 53-bit hash of the text's UTF-16 units, going on `from` an earlier hash. It is not cryptographic.
 * Every stream and digest rests on it, so it is part of the record format.
 */
export function hash(text: string, from: number = 0): number {
  let low = from ^ 0x243f6a88;
  let high = (from / TWO_32) ^ 0x13198a2e;
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high + low, 0x85ebca77);
    high ^= high >>> 13;
  }
  low = scramble(low + scramble(high));
  high = scramble(high ^ low);
  return (high >>> 11) * TWO_32 + (low >>> 0);
}
