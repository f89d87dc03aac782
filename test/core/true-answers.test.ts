// "Same", "complete" and "ok" are said only when they are known.
import { check, diff, diffAll, explore, save, simulate, verify } from 'turnlog';
import { describe, expect, test } from 'vitest';
import pig from '../../docs/examples/pig.js';
import joinOrder from '../cases/faults/join-order.mjs';
import { counter } from '../support/games.js';
import { playOut, projectFile } from '../support/play.js';

const recordOf = (game, options) => save(playOut(game, options).recording);
const written = (...decisions) =>
  `{"turnlog":1,"game":"counter","version":1}\n${decisions.map((by) => `{"decision":${by}}\n`).join('')}`;

describe('diff', () => {
  test('two games that are stuck alike are not known to be the same', () => {
    expect(diff(counter(), written(1, 7, 1), written(1, 7, 2))).toMatchObject({
      same: false,
      first: null,
      ends: { a: { status: 'stuck', steps: 1 }, b: { status: 'stuck', steps: 1 } },
    });
  });

  test('nor are two that the rules now end before their records do', () => {
    const { same, ends } = diff(counter(), written(2, 2, 2, 1), written(2, 2, 2, 2));
    expect([same, ends.a.message]).toEqual([false, 'step 4: the record goes on, and the game cannot.']);
  });

  test('a record that is stuck with and without a variant is not identical under it', () => {
    const { counts, records } = diffAll(counter(), { typo: written(1, 7) }, { withGame: counter() });
    expect([counts.identical, counts.stuck, records[0].message]).toEqual([
      0,
      1,
      'step 2: 7 is not legal. Legal: 1, 2.',
    ]);
  });

  test('a dead end just after an unfinished record fails, as it does for verify', () => {
    const text = recordOf(counter(), { seed: 's', maxSteps: 1 });
    const ended = counter({ next: ({ total }) => ({ kind: 'choice', seat: 0, legal: total ? [] : [1, 2] }) });
    const { same, ends } = diff(counter(), text, { withGame: ended });
    expect([same, ends.b.status, verify(ended, text).status]).toEqual([false, 'failed', 'failed']);
  });

  test('a folder tells games that have no outcome from those with the same one', () => {
    const halved = counter({ decide: (_state, by, { emit }) => emit({ type: 'added', by, half: by / 2 }) });
    const { records } = diffAll(counter(), { open: written(1), done: written(2, 2, 2) }, { withGame: halved });
    expect(records.map(({ unfinished }) => unfinished)).toEqual([true, undefined]);
  });
});

describe('explore', () => {
  /** Seat 0 picks each of `size` keys once, into an object that serves as a set. */
  const picking = (size, winners, parts = {}) =>
    counter({
      seats: () => [{ name: 'A' }, { name: 'B' }],
      initial: () => ({ picked: {} }),
      next({ picked }) {
        const legal = 'abcdefghij'
          .slice(0, size)
          .split('')
          .filter((key) => !picked[key]);
        return legal.length > 0
          ? { kind: 'choice', seat: 0, legal }
          : { kind: 'over', winners: winners(Object.keys(picked)) };
      },
      evolve: { added: (draft, { by }) => (draft.picked[by] = true) },
      ...parts,
    });

  test('tells apart states whose keys are in another order, if the rules do', () => {
    expect(explore({ ...joinOrder, invariants: {} })).toMatchObject({
      outcomes: [
        { winners: [0], games: 1 },
        { winners: [1], games: 1 },
      ],
    });
    expect(explore(joinOrder).failures).toMatchObject([{ law: 'B never wins', steps: 3 }]);
  });

  test('finds a fault that only one order has', () => {
    const invariants = { rare: ({ picked }) => Object.keys(picked).join('') !== 'cadbe' };
    expect(explore(picking(5, () => [], { invariants })).failures).toMatchObject([{ law: 'rare', steps: 5 }]);
  });

  test('counts each order of keys as a state of its own', () => {
    expect(explore(picking(4, (keys) => [keys.length % 2]))).toMatchObject({ states: 1 + 4 + 12 + 24 + 24, games: 24 });
  });

  test('notices an order that matters only deep in a large set', () => {
    const report = explore(
      picking(8, (keys) => [Number(keys[0] === 'a')]),
      { maxStates: 300 },
    );
    expect(report).toMatchObject({ complete: false });
  });

  test('tells how far it has come within a depth, also while it finds no new state', () => {
    const told = [];
    const wide = counter({ decide: (_state, by, { emit, draw }) => emit({ type: 'added', by: draw(1, 300) && by }) });
    explore(wide, { depth: 1, onProgress: (states, atDepth) => told.push({ all: states, ...atDepth }) });
    expect(told).toEqual([
      { all: 2, depth: 0, states: 1, done: 0, steps: 256 },
      { all: 3, depth: 0, states: 1, done: 0, steps: 512 },
    ]);
  });
});

describe('check', () => {
  const long = (parts) =>
    counter({
      next: ({ total }) => (total >= 200 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1] }),
      ...parts,
    });

  test.each([120, 200])('finds a render that throws only at step %i', (step) => {
    const game = long({ render: ({ total }) => (total === step ? [][0].name : '') });
    const [failure] = check(game, { runs: 1 }).failures;
    expect([failure.law, failure.steps, verify(game, failure.record).step]).toEqual(['No rule throws', step, step]);
  });

  test('reports a seat that names a bot which does not exist', () => {
    const game = counter({ seats: () => [{ name: 'Ann', bot: 'gredy' }], bots: { greedy: () => 2 } });
    expect(check(game, { runs: 1 }).failures).toMatchObject([
      {
        law: 'Bots play legally',
        message: expect.stringContaining('for seat 0, unknown bot "gredy". Did you mean greedy?'),
      },
    ]);
  });

  describe('asks a bot where it sits', () => {
    const game = (guard) =>
      counter({
        seats: () => [{ name: 'Thief' }, { name: 'Guard', bot: 'guard' }],
        next: ({ total }) =>
          total > 5 ? { kind: 'over', winners: [] } : { kind: 'choice', seat: total % 2, legal: total % 2 ? [3] : [1] },
        bots: { default: () => 1, guard },
      });

    test.each([{}, { 0: 'default' }])('and nowhere else (%j)', (bots) => {
      expect(
        check(
          game(() => 3),
          { runs: 20, bots },
        ).failures,
      ).toEqual([]);
    });

    test('and blames it there', () => {
      expect(
        check(
          game(() => 1),
          { runs: 20 },
        ).failures,
      ).toMatchObject([{ law: 'Bots play legally', steps: 2 }]);
    });
  });

  test('cannot see a draw inside a comparator, so the manual warns of it', () => {
    expect(projectFile('docs/writing-a-game.md')).toMatch(/^\| `draw` in the comparator of `sort` /m);
  });
});

describe('a bot has one verdict in play, check and simulate', () => {
  const verdicts = (game) => {
    const kept = [];
    const { failed } = simulate(game, { games: 300 });
    simulate(game, { games: 3, keep: true, onGame: ({ status }) => kept.push(status) });
    return { failed, kept, check: check(game, { runs: 4, maxSteps: 20 }).ok };
  };

  test('it may sort its own list of legal decisions', () => {
    const LEGAL = [1, 2];
    const next = (state) => (state.total < 5 ? { kind: 'choice', seat: 0, legal: LEGAL } : counter().next(state));
    const game = counter({ next, bots: { default: (_view, legal) => legal.sort((a, b) => b - a)[0] } });
    expect(verdicts(game)).toEqual({ failed: 0, kept: Array(3).fill('finished'), check: true });
    expect([playOut(game, {}).steps.length, LEGAL]).toEqual([3, [1, 2]]);
  });

  test('it may not change a decision in that list', () => {
    const game = {
      ...pig,
      next: (...given) => ({ ...pig.next(...given), legal: [{ rolls: 1 }] }),
      decide() {},
      properties: {},
      bots: { default: (_view, [first]) => (first.rolls++, first) },
    };
    expect(verdicts(game)).toEqual({ failed: 300, kept: Array(3).fill('failed'), check: false });
    expect(() => playOut(game, { seed: 's' })).toThrow('"Bots play legally" is broken');
  });
});

test('a large table is rotated with each player followed from seat to seat', () => {
  const game = counter({
    seats: ({ power }) => power.map((_, seat) => ({ name: `Seat ${seat}` })),
    next: (_state, { power }) => ({ kind: 'over', winners: [power.indexOf(39)], scores: power }),
    rotate: ({ power }, by) => ({ power: [...power.slice(-by), ...power.slice(0, -by)] }),
  });
  const power = Array.from({ length: 40 }, (_, seat) => seat);
  const { seats, positions } = simulate(game, { setup: { power }, games: 80, rotate: true });
  expect([seats[39].wins, seats.map(({ meanScore }) => meanScore), positions.map(({ wins }) => wins)]).toEqual([
    80,
    power,
    Array(40).fill(2),
  ]);
});

test('a field that the new rules add to every cell is excused, and a changed one beside it is not', () => {
  const board = (cell, gain) =>
    counter({
      initial: () => ({ total: 0, cells: Array.from({ length: 300 }, () => ({ height: 0, ...cell })) }),
      evolve: { added: (draft, { by }) => void ((draft.total += by), (draft.cells[299].height += gain)) },
    });
  const under = (gain) => diff(board({}, 1), written(1, 2), { withGame: board({ wet: false }, gain) });
  expect([under(1).same, under(2).first.state]).toEqual([true, [{ path: 'cells.299.height', a: 1, b: 2 }]]);
});
