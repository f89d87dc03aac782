import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { shuffle } from 'turnlog';
import { describe, expect, test } from 'vitest';
import { botDiceOf } from '../../../packages/core/src/engine/bot-dice.js';
import { diceOf, scripted, seeded } from '../../../packages/core/src/engine/dice.js';
import { checkRange } from '../../../packages/core/src/engine/generators.js';
import { hash } from '../../../packages/core/src/json/hash.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const botDraw = (chance, seat, step) => botDiceOf(chance)(seat, step);

function drawOf(seed, stream = 'main') {
  const dice = diceOf(seeded(seed));
  return (min, max) => dice.draw(min, max, stream);
}

/** Pearson's statistic for pairs of dice. With 35 degrees of freedom, 75 is passed once in 10,000 tries. */
function chiSquared(pairs) {
  const counts = Array(36).fill(0);
  for (const [a, b] of pairs) counts[a * 6 + b]++;
  const expected = pairs.length / 36;
  return counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

describe('the vectors that every record rests on', () => {
  test('hash', () => {
    expect([hash(''), hash('42'), hash('main', hash('42')), hash('Kovács 🎲')]).toMatchInlineSnapshot(`
      [
        3663266792633939,
        7639084827992349,
        5403538751009082,
        3051938797990088,
      ]
    `);
  });

  test('draw and shuffle', () => {
    const draw = drawOf('42');
    expect(
      [
        ...times(8, () => draw(1, 6)),
        draw(0, 2 ** 32 - 1),
        draw(-5, 5),
        shuffle('abcdefgh'.split(''), draw).join(''),
      ].join(' '),
    ).toMatchInlineSnapshot(`"1 1 6 4 1 4 1 2 4195000309 -3 fedacbhg"`);
  });

  test("a bot's draw", () => {
    const draw = botDraw(seeded('42'), 1, 7);
    expect(times(6, () => draw(1, 100)).join(' ')).toMatchInlineSnapshot(`"77 91 76 29 35 16"`);
  });
});

test.each(
  Object.entries({
    'neighbouring seeds': (i) => [drawOf(`${2 * i}`)(0, 5), drawOf(`${2 * i + 1}`)(0, 5)],
    'neighbouring streams': (i) => [drawOf(`${i}`, 'dice/0')(0, 5), drawOf(`${i}`, 'dice/1')(0, 5)],
    "a bot's neighbouring steps": (i) => [
      botDraw(seeded('s'), 0, 2 * i)(0, 5),
      botDraw(seeded('s'), 0, 2 * i + 1)(0, 5),
    ],
    "two bots' seats": (i) => [botDraw(seeded(`${i}`), 0, 1)(0, 5), botDraw(seeded(`${i}`), 1, 1)(0, 5)],
    'a bot and the dice': (i) => [botDraw(seeded(`${i}`), 0, 1)(0, 5), drawOf(`${i}`)(0, 5)],
  }),
)('%s are not correlated', (_name, pair) => {
  expect(chiSquared(times(20_000, pair))).toBeLessThan(75);
});

test('a range that does not divide 2^32 has no bias', () => {
  const draw = drawOf('bias');
  const low = times(20_000, () => draw(0, 3 * 2 ** 30 - 1)).filter((value) => value < 2 ** 30);
  expect(low.length / 20_000).toBeCloseTo(1 / 3, 1.6);
});

test('every order of a shuffle is as likely', () => {
  const draw = drawOf('shuffle');
  const orders = ['abc', 'acb', 'bac', 'bca', 'cab', 'cba'];
  const order = () => orders.indexOf(shuffle(['a', 'b', 'c'], draw).join(''));
  expect(chiSquared(times(20_000, () => [order(), order()]))).toBeLessThan(75);
});

test('draws from one stream change no other, and saving changes nothing', () => {
  fc.assert(
    fc.property(
      fc.string({ maxLength: 30, size: 'max' }),
      fc.array(fc.constantFrom('dice', 'luck', 'save'), { size: 'medium' }),
      (seed, actions) => {
        let dice = diceOf(seeded(seed));
        const alone = drawOf(seed, 'dice');
        for (const action of actions) {
          if (action === 'save') dice = diceOf(dice.save());
          else if (action === 'luck') dice.draw(1, 100, 'luck');
          else expect(dice.draw(1, 1000, 'dice')).toBe(alone(1, 1000));
        }
      },
    ),
  );
});

test('a script is used in order whatever the stream, one number for every call', () => {
  const dice = diceOf(scripted([3, 7, 5]));
  expect([dice.draw(1, 6, 'a'), dice.draw(7, 7, 'b'), dice.draw(1, 6, 'a')]).toEqual([3, 7, 5]);
});

test.each([
  [2, 1],
  [0.5, 2],
  [0, 2 ** 32],
  [NaN, 1],
])('draw(%s, %s) is refused', (min, max) => {
  expect(() => checkRange(min, max)).toThrow(RangeError);
});

test('every short seed gives the draws of the recipe in the manual', () => {
  const shortSeeds = fc.tuple(fc.string({ maxLength: 15, size: 'max' }), fc.option(fc.nat()));
  fc.assert(
    fc.property(shortSeeds, fc.string(), ([text, game], stream) => {
      const seed = game === null ? text : `${text}/${game}`;
      const [draw, generator] = [drawOf(seed, stream), seedrandom.tychei(hash(stream, hash(seed)))];
      expect(times(20, () => draw(0, 2 ** 32 - 1))).toEqual(times(20, () => generator.int32() >>> 0));
    }),
  );
});
