import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hash, TwoHashes } from '../../packages/core/src/json/hash.js';
import { canonical } from '../../packages/core/src/json/canonical.js';

test('two hashes in one pass are those of two passes', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'binary' })), fc.maxSafeNat(), (pieces, from) => {
      const hashes = new TwoHashes(from);
      for (const piece of pieces) hashes.add(piece);
      const text = pieces.join('');
      expect([hashes.alone, hashes.chained]).toEqual([hash(text), hash(text, from)]);
    }),
  );
});

test('the canonical text of an object is JSON with its keys sorted', () => {
  const text = fc.string({
    unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit % 3 === 0 ? unit : unit % 130)),
  });
  fc.assert(
    fc.property(fc.dictionary(text, text, { maxKeys: 24, size: 'max' }), (object) => {
      const fields = Object.keys(object)
        .sort()
        .map((key) => `${JSON.stringify(key)}:${JSON.stringify(object[key])}`);
      expect(canonical(object)).toBe(`{${fields.join(',')}}`);
    }),
  );
});
