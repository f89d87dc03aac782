import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diceOf, seeded } from '../../../packages/core/src/engine/dice.js';
import { QuickDice } from '../../../packages/core/src/tools/simulate/quick-dice.js';

test("a simulation's dice give seedrandom's draws, game after game", () => {
  const quick = new QuickDice();
  const draw = fc.tuple(fc.integer({ min: -9, max: 0 }), fc.nat(), fc.constantFrom('main', 'dice/1', ''));
  fc.assert(
    fc.property(fc.string(), fc.array(draw, { maxLength: 60, size: 'max' }), (seed, draws) => {
      const chance = seeded(seed, 'tychei');
      const plain = diceOf(chance);
      quick.start(chance.seedHash);
      expect(draws.map((one) => quick.draw(...one))).toEqual(draws.map((one) => plain.draw(...one)));
    }),
  );
});
