import { begin, check, diff, explore, formatProblem, play, simulate, start, step, verify, viewFor } from 'turnlog';
import { given } from 'turnlog/testing';
import { expect, test } from 'vitest';
import { counter } from '../../support/games.js';
import { jsonLines, playOut, problemOf, unwrap } from '../../support/play.js';

/** Ann and Bob each move once, in any order. Cyd may stop the game. */
const race = (parts = {}) =>
  counter({
    seats: () => ['Ann', 'Bob', 'Cyd'].map((name) => ({ name })),
    initial: () => ({ moved: [] }),
    next({ moved }) {
      if (moved.length === 2 || moved.includes(2)) return { kind: 'over', winners: [moved[0]] };
      const choices = [0, 1].filter((seat) => !moved.includes(seat)).map((seat) => ({ seat, legal: ['go'] }));
      return { kind: 'together', choices, optional: [{ seat: 2, legal: ['stop'] }] };
    },
    decide: (_state, _decision, { seat, emit }) => void emit({ type: 'moved', seat }),
    evolve: { moved: (draft, { seat }) => void draft.moved.push(seat) },
    ...parts,
  });

function recordOf(...moves) {
  let { recording, append: text } = unwrap(begin(race(), { seed: 's' }));
  for (const [seat, decision] of moves) {
    const progress = unwrap(play(recording, { seat, decision }));
    [recording, text] = [progress.recording, text + progress.append];
  }
  return text;
}

test('any seat that is asked may move, and the record says which', () => {
  const [one, other] = [recordOf([1, 'go'], [0, 'go']), recordOf([0, 'go'], [1, 'go'])];
  expect([verify(race(), one).status, jsonLines(one).at(-1).outcome]).toEqual(['ok', { winners: [1] }]);
  expect(diff(race(), one, other).same).toBe(false);
  expect(jsonLines(recordOf([2, 'stop']))[2]).toMatchObject({ seat: 2, decision: 'stop' });
});

test('a seat that is not waited for is told who is', () => {
  const { match } = unwrap(step(race(), unwrap(start(race())), { seat: 1, decision: 'go' }));
  expect(problemOf(step(race(), match, { seat: 1, decision: 'go' }))).toMatchObject({
    kind: 'wrongSeat',
    waitingFor: [0],
  });
  expect(problemOf(step(race(), match, { seat: 2, decision: 'go' }))).toMatchObject({ kind: 'wrongSeat' });
});

test('a seat sees its own choices alone', () => {
  const { recording } = unwrap(begin(race(), { seed: 's' }));
  expect([1, 2, null].map((seat) => viewFor(recording, seat).choices)).toEqual([
    [{ seat: 1, legal: ['go'] }],
    [{ seat: 2, legal: ['stop'], optional: true }],
    [],
  ]);
  expect(viewFor(recording, null).waitingFor).toEqual([0, 1]);
});

test('either bot may win a race, and neither makes an optional move', () => {
  const orders = Array.from({ length: 30 }, (_, seed) => playOut(race(), { seed: `${seed}` }).recording.match.state);
  expect(new Set(orders.map(({ moved }) => moved.join()))).toEqual(new Set(['0,1', '1,0']));
});

test('explore tries every order and every optional move, and check tries them too', () => {
  expect(explore(race()).pathsByDepth).toEqual([1, 3, 4]);
  const { failures } = check(race({ invariants: { late: ({ moved }) => moved.join() !== '1,2' } }), { runs: 100 });
  expect(failures).toMatchObject([{ law: 'late', steps: 2 }]);
});

test('given takes the name of a seat in front of a label', () => {
  expect(given(race()).when('bob: go', 'Cyd: stop').state.moved).toEqual([1, 2]);
});

test.each([
  [[], /nobody is asked/],
  [
    [
      { seat: 0, legal: [1] },
      { seat: 0, legal: [2] },
    ],
    /seat 0 is asked twice/,
  ],
  [
    [
      { seat: 0, legal: [1] },
      { seat: 7, legal: [2] },
    ],
    /seat 7 is asked, but does not exist/,
  ],
])('the choices %j are a fault of the game', (choices, message) => {
  const game = race({ next: () => ({ kind: 'together', choices }) });
  expect(formatProblem(problemOf(begin(game, { seed: 's' })))).toMatch(message);
  expect(simulate(game, { games: 1 }).failures[0].message).toMatch(message);
});
