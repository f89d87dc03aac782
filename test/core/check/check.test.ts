import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { check, diff, explore, save, shuffle, simulate, verify } from 'turnlog';
import knights from 'turnlog/games/knights';
import monopoly from 'turnlog/games/monopoly';
import { assertLaws, assertReplays } from 'turnlog/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import kuhnPoker from '../../../docs/examples/kuhn-poker.js';
import pig from '../../../docs/examples/pig.js';
import ticTacToe from '../../../docs/examples/tic-tac-toe.js';
import { lawsOf } from '../../../packages/core/src/laws/laws.js';
import { run } from '../../../packages/core/src/tools/check/one-run.js';
import { randomPlayer } from '../../../packages/core/src/tools/check/players.js';
import { knightsFaults, monopolyFaults } from '../../support/faults.js';
import { counter } from '../../support/games.js';
import { jsonLines, playOut, replayAll } from '../../support/play.js';

test.each([monopoly, knights, pig, ticTacToe, kuhnPoker])('$name keeps every law', (game) => {
  expect(() => assertLaws(game, { runs: 30, maxSteps: 200 })).not.toThrow();
});

const knightsSetup = (seed) => fc.sample(knights.setups(fc), { seed, numRuns: 1 })[0];

/** These take long to find or to shrink, so they get options with which it is quick. */
const QUICK_WITH = {
  'a cell renews a turn late': { seed: '3', runs: 1, maxSteps: 60, setup: knightsSetup(2) },
  'drawing from a store starts its period again': { seed: '1', maxSteps: 1000 },
};

// `npm run bench -- faults` plants them all at the default size, for ten seeds.
describe.each([
  [monopoly, monopolyFaults],
  [knights, knightsFaults],
])('a fault planted in $name is found', (game, faultsOf) => {
  test.each(Object.entries(faultsOf(game)))('%s', (name, faulty) => {
    const [failure] = check(faulty, { bail: true, maxSteps: 300, ...QUICK_WITH[name] }).failures;
    expect(failure.steps).toBeLessThanOrEqual(failure.foundAt);
    expect(verify(faulty, failure.record)).toMatchObject({ status: 'failed', step: failure.steps, law: failure.law });
    // The failed step has no digest, so the true rules play it, unless they cannot make its draw.
    expect(verify(game, failure.record).status).toBe(name.includes('also shows 3') ? 'diverged' : 'unchecked');
  });
});

const onTwo = (rule) => ({
  decide(state, by, context) {
    if (by === 2 && state.total === 2) rule(state, context);
    context.emit({ type: 'added', by });
  },
});
const adding = (extra) => ({ decide: (_state, by, { emit }) => emit({ type: 'added', by, extra: extra() }) });
const asking = (choice) => ({
  next: ({ total }) => ({ kind: 'choice', seat: 0, legal: [1, 2], ...(total >= 3 && choice) }),
});
const TOKEN = {};
let calls = 0;

test.each([
  ['No rule throws', 2, onTwo(() => [].at(0).name)],
  ['No rule throws', 2, onTwo((_state, { emit }) => emit({ type: 'unheardOf' }))],
  ['No rule throws', 0, { initial: () => [].at(0).name }],
  ['No rule throws', 1, { describe: () => [].at(0).name }],
  ['No dead end', 2, asking({ legal: [] })],
  ['No dead end', 2, asking({ seat: 1 })],
  ['No dead end', 2, asking({ legal: [1, '1'] })],
  ['Deterministic', 1, adding(() => new Date().getFullYear())],
  ['Deterministic', 1, adding(() => Math.floor(Date.now() / 1000))],
  ['Deterministic', 1, adding(() => Date())],
  ['Deterministic', 1, adding(() => calls++)],
  ['Plain JSON', 1, adding(() => NaN)],
  ['Plain JSON', 1, adding(() => undefined)],
  ['Plain JSON', 0, { initial: () => ({ total: 0, seen: new Map() }) }],
  ['Plain JSON', 1, adding(() => new (class Card {})())],
  ['The state is its events', 2, onTwo((state) => state.total++)],
  [
    'The runners agree',
    2,
    { inPlace: true, evolve: { added: (draft) => (draft.total++ === 0 ? (draft.a = draft.b = []) : draft.a.push(1)) } },
  ],
  [
    'Saving changes nothing',
    2,
    {
      evolve: {
        added: (draft, { by }) => Object.assign(draft, { total: draft.total + by }, !draft.total && { token: TOKEN }),
      },
      next: ({ total, token }) =>
        total >= 5 ? { kind: 'over', winners: [] } : { kind: 'choice', seat: 0, legal: token === TOKEN ? [1] : [1, 2] },
    },
  ],
  ['Bots play legally', 3, { bots: { greedy: ({ total }) => (total > 2 ? 3 : 1) } }],
  ['small', 2, { invariants: { small: ({ total }) => total < 4 } }],
  ['slow', 1, { properties: { slow: ({ before, after }) => after.total - before.total < 2 } }],
])('"%s" is reported, at step %i (%#)', (law, steps, parts) => {
  expect(check(counter(parts), { runs: 40 }).failures).toMatchObject([{ law, steps }]);
});

// A coin from outside the game often lands the same way twice, and then first shows as a difference after loading.
test.each([
  ['initial', (coin) => ({ initial: () => ({ total: 0, heads: coin() }) })],
  ['next', (coin) => ({ next: () => ({ kind: 'choice', seat: 0, legal: coin() ? [1, 2] : [2, 1] }) })],
  ['decide', adding],
  ['evolve', (coin) => ({ evolve: { added: (draft) => void (draft.heads = coin()) } })],
])('chance from outside, in %s, is put down to no other law', (_rule, partsWith) => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom(0.1, 0.5), fc.boolean(), (seed, odds, bail) => {
      const random = seedrandom(seed);
      const game = counter(partsWith(() => random() < odds));
      expect(check(game, { runs: 40, maxSteps: 20, bail }).failures).toMatchObject([{ law: 'Deterministic' }]);
    }),
  );
});

test.each([
  ['Math.random', () => Math.random()],
  ['the clock', () => Date.now()],
])('a step that reads %s is taken twice, though it is not the turn of that law', (_source, read) => {
  const game = counter({
    next: () => ({ kind: 'choice', seat: 0, legal: [1] }),
    decide: ({ total }, by, { emit }) => emit({ type: 'added', by, extra: total === 20 ? read() : 0 }),
  });
  const plan = { seed: 's', to: 30, lawsFor: () => [] };
  const { problem } = run({ game, setup: {}, laws: lawsOf(game) }, randomPlayer(game, 's'), plan);
  expect(problem).toMatchObject({ law: 'Deterministic', step: 21 });
});

describe('a shrunk game is as short as the shortest that explore finds, or nearly', () => {
  const breaking = (game, holds) => ({ ...game, setups: undefined, invariants: { holds } });
  test.each([
    ['Pig, banking 30', breaking(pig, ({ scores }) => scores[1] < 30), 8],
    ['Pig, both on the board', breaking(pig, ({ scores }) => !(scores[0] > 12 && scores[1] > 12)), 9],
    ['tic-tac-toe, a win for O', breaking(ticTacToe, ({ winner }) => winner !== 1), 9],
    [
      'Kuhn poker, a call with the jack',
      breaking(kuhnPoker, ({ cards, actions }) => cards[0] !== 'J' || actions[2] !== 'bet'),
      9,
    ],
  ])('%s', (_name, game, depth) => {
    const shortest = explore(game, { depth }).failures[0].steps;
    for (const seed of ['a', 'b'])
      expect(check(game, { seed, bail: true }).failures[0].steps - shortest).toBeOneOf([0, 1, 2, 3]);
  });
});

test('the setup is shrunk too', () => {
  const [{ record }] = check(monopolyFaults(monopoly)['a gain tile takes the money away'], { bail: true }).failures;
  const { tiles, players } = jsonLines(record)[0].setup;
  expect([tiles.filter(({ kind }) => kind !== 'plain'), players]).toMatchObject([
    [{ kind: 'gain', gain: 1 }],
    [{ money: 1 }, { money: 1 }],
  ]);
  expect(tiles.length).toBeLessThan(3);
});

test('the record of a mended fault is a regression test', () => {
  const invariants = { 'the total never passes 5': ({ total }) => total <= 5 };
  const [{ record }] = check(counter({ invariants })).failures;
  const mended = counter({
    invariants,
    decide: ({ total }, by, { emit }) => emit({ type: 'added', by: Math.min(by, 5 - total) }),
  });
  expect(() => assertReplays(counter({ invariants }), record)).toThrow(
    'failed: step 3: "the total never passes 5" is broken',
  );
  expect(replayAll(mended, record).at(-1).state.total).toBe(5);
  expect(() => assertReplays(mended, record)).not.toThrow();
});

test('a seed gives one report, which names the events that never came', () => {
  const game = counter({
    decide: (_state, _by, { emit, draw }) => emit({ type: 'added', by: shuffle([1, 2, 3], draw)[0] }),
    evolve: { ...counter().evolve, halved() {} },
    invariants: { 'not 7': ({ total }) => total !== 7, 'not 1': ({ total }) => total !== 1 },
  });
  expect(check(game, { seed: 'x', runs: 40 })).toEqual(check(game, { seed: 'x', runs: 40 }));
  expect(check(game, { runs: 40 })).toMatchObject({
    ok: false,
    neverEmitted: ['halved'],
    failures: [
      { law: 'not 1', steps: 1 },
      { law: 'not 7', steps: 3 },
    ],
  });
});

test('a bot for a seat that the game does not have is refused by every tool', () => {
  const bots = { 2: 'random' };
  const record = save(playOut(pig, { seed: '1' }).recording);
  for (const use of [
    () => check(pig, { runs: 2, bots }),
    () => simulate(pig, { games: 1, bots }),
    () => diff(pig, record, { withGame: pig, bots }),
  ])
    expect(use).toThrow('there is no seat 2: this game has seats 0 to 1.');
});

describe('random setups', () => {
  const fragile = counter({
    setups: () => fc.record({ limit: fc.nat(1000), spare: fc.array(fc.nat()) }),
    invariants: { 'the limit is low': (_state, { limit }) => limit < 300 },
  });

  test("are simplified, whatever the caller's own fast-check settings", () => {
    const report = check(fragile, { runs: 20 });
    expect(jsonLines(report.failures[0].record)[0].setup).toEqual({ limit: 300, spare: [] });
    const usual = fc.readConfigureGlobal();
    onTestFinished(() => fc.configureGlobal(usual));
    fc.configureGlobal({
      examples: [[0]],
      endOnFailure: true,
      randomType: 'mersenne',
      asyncBeforeEach: async () => {},
    });
    expect(check(fragile, { runs: 20 })).toEqual(report);
  });

  test.each([
    [() => fc.constant({ goal: 0 }), '"setups" gave {"goal":0}, which is not valid:\nsetup.goal'],
    [() => ({ goal: fc.nat() }), '"setups" must return an arbitrary'],
  ])('that cannot be used are named as the cause (%#)', (setups, message) => {
    expect(() => check({ ...pig, setups })).toThrow(message);
  });
});

test('a typed array is named as not plain JSON', () => {
  const [failure] = check(counter({ initial: () => ({ total: 0, board: new Uint8Array(4) }) }), { runs: 1 }).failures;
  expect(failure.message).toContain('state.board is not plain JSON');
});

test('the report on a rule that reads the clock does not depend on an earlier check', () => {
  const game = counter({ decide: (_state, _by, { emit }) => void emit({ type: 'added', by: Date.now() }) });
  const first = check(game, { runs: 1 });
  expect(first.failures).toMatchObject([{ law: 'Deterministic' }]);
  expect(check(game, { runs: 1 })).toEqual(first);
});
