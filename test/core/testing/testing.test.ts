import fc from 'fast-check';
import { shuffle } from 'turnlog';
import { assertLaws, drawsForShuffle, given } from 'turnlog/testing';
import { expect, test } from 'vitest';
import kuhnPoker from '../../../docs/examples/kuhn-poker.js';
import pig from '../../../docs/examples/pig.js';
import ticTacToe from '../../../docs/examples/tic-tac-toe.js';

test('given a position and dice, when decisions are made', () => {
  const { events, next } = given(pig, { state: { scores: [95, 0], current: 0, pot: 0 }, draws: [5] }).when(
    'roll',
    'hold',
  );
  expect([events.at(-1), next]).toEqual([
    { type: 'held', seat: 0, points: 5 },
    { kind: 'over', winners: [0], scores: [100, 0] },
  ]);
});

test('a decision may be given as its value', () => {
  expect(given(ticTacToe).when(4, '4').state.board.slice(3, 5)).toEqual([1, 0]);
});

test('a deal is forced by its order', () => {
  const draws = drawsForShuffle(['J', 'Q', 'K'], ['K', 'J']);
  expect(given(kuhnPoker, { draws }).when('bet', 'bet').next.scores).toEqual([2, -2]);
});

test('drawsForShuffle undoes shuffle', () => {
  const orders = fc
    .array(fc.nat(5))
    .chain((items) => fc.tuple(fc.constant(items), fc.shuffledSubarray(items, { minLength: items.length })));
  fc.assert(
    fc.property(orders, ([items, wanted]) => {
      const draws = drawsForShuffle(items, wanted);
      expect([shuffle(items, () => draws.shift()), draws]).toEqual([wanted, []]);
    }),
  );
});

test.each([
  [() => given(pig).when('jump'), 'step 1: "jump" is not legal. Legal: "roll", "hold".'],
  [() => given(pig).when('roll'), 'step 1: the draws ran out. The next must be from 1 to 6.'],
  [() => given(kuhnPoker, { draws: [0, 1] }).when('pass', 'pass', 'pass'), 'step 4: the game is already over.'],
  [() => drawsForShuffle([1, 2], [2, 2]), '2 is wanted at place 1, but no such item is left.'],
  [
    () => assertLaws({ ...pig, invariants: { calm: ({ pot }) => pot < 6 } }, { runs: 5 }),
    /pig breaks "calm"\n.*\n {2}1: Ann rolls 6.\nAs a record:\n{"turnlog"/,
  ],
])('what goes wrong is thrown as a sentence (%#)', (act, message) => {
  expect(act).toThrow(message);
});
