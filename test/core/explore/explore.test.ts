import { explore, verify } from 'turnlog';
import { expect, test } from 'vitest';
import kuhnPoker from '../../../docs/examples/kuhn-poker.js';
import pig from '../../../docs/examples/pig.js';
import ticTacToe from '../../../docs/examples/tic-tac-toe.js';
import { counter } from '../../support/games.js';

test('tic-tac-toe has its published counts (OEIS A061526)', () => {
  expect(explore(ticTacToe)).toMatchObject({
    games: 255_168,
    states: 5478,
    statesByDepth: [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78],
    outcomes: [
      { winners: [0], games: 131_184 },
      { winners: [1], games: 77_904 },
      { winners: [], games: 46_080 },
    ],
    complete: true,
  });
});

test('Kuhn poker has 30 games: 6 deals, and 5 ways to bet', () => {
  expect(explore(kuhnPoker)).toMatchObject({ games: 30, pathsByDepth: [1, 6, 12, 24, 12], complete: true });
});

test('a state counts at each depth where it occurs, and once in all', () => {
  expect(explore(counter(), { depth: 2 })).toMatchObject({
    states: 5,
    statesByDepth: [1, 2, 3],
    unfinished: 4,
    complete: true,
  });
  expect(explore(counter())).toMatchObject({ states: 7, games: 13, unfinished: 0 });
});

test('a count above 2^53 is a decimal string', () => {
  const { pathsByDepth } = explore(counter({ decide() {} }), { depth: 54 });
  expect(pathsByDepth.slice(53)).toEqual([2 ** 53, '18014398509481984']);
});

test.each([
  ['maxStates', ticTacToe, { maxStates: 100 }],
  ['cycle', counter({ decide() {} }), {}],
  ['maxBranches', counter({ decide: (_state, _by, { draw }) => draw(1, 1e9) }), {}],
  [
    'maxBranches',
    counter({
      decide(_state, _by, { draw }) {
        while (draw(0, 1) === 0);
      },
    }),
    {},
  ],
])('it says that it stopped short: %s', (stoppedBy, game, options) => {
  expect(explore(game, options)).toMatchObject({ complete: false, stoppedBy });
});

test('a failure is the shortest, and its record fails', () => {
  const game = { ...pig, properties: { 'nobody banks 12': ({ events }) => events[0].points !== 12 } };
  const { failures } = explore(game, { depth: 5 });
  expect(failures).toMatchObject([
    { law: 'nobody banks 12', steps: 3, lastSteps: ['1: Ann rolls 6.', '2: Ann rolls 6.', '3: Ann banks 12.'] },
  ]);
  expect(verify(game, failures[0].record)).toMatchObject({ status: 'failed', step: 3 });
});
