// Mistakes that a newcomer makes. Each must be named, and never give a wrong result in silence.
import { begin, check, diff, explore, load, play, save, simulate, verify } from 'turnlog';
import { expect, test } from 'vitest';
import { counter, sealedBids } from '../support/games.js';
import { playOut, problemOf, unwrap } from '../support/play.js';

const ending = (outcome) => ({
  next: ({ total }) => (total > 0 ? { kind: 'over', ...outcome } : { kind: 'choice', seat: 0, legal: [1] }),
});

test.each([
  ['must not be async', { decide: async (_state, by, { emit }) => emit({ type: 'added', by: await by }) }],
  ['must pass their events to emit', { decide: (_state, by) => [{ type: 'added', by }] }],
  ['"added" returns a new state', { evolve: { added: (state, { by }) => ({ ...state, total: state.total + by }) } }],
  ['the winners are [1]', ending({ winners: [1] })],
  ['the winners are [0,0]', ending({ winners: [0, 0] })],
  ['the scores are [1,2]', ending({ winners: [], scores: [1, 2] })],
  ['the scores are [NaN]', ending({ winners: [], scores: [NaN] })],
])('every way to play says: %s', (message, parts) => {
  const game = counter(parts);
  const { record } = problemOf(play(unwrap(begin(game)).recording, { seat: 0, decision: 1 }));
  const reports = [check(game, { runs: 1 }), explore(game), simulate(game, { games: 1 })];
  for (const found of [verify(game, record), ...reports.map(({ failures }) => failures[0])])
    expect(found.message).toContain(message);
});

test('a handler may return what it has assigned, even a copy of the state', () => {
  const game = counter({
    initial: () => ({ total: 0, undo: null }),
    evolve: { added: (draft, { by }) => (draft.undo = { total: (draft.total += by), undo: null }) },
  });
  expect(check(game, { runs: 3 }).failures).toEqual([]);
});

test.each([
  [{ invariants: {}, invariant: {} }, '"invariant" is not a part of a game. Did you mean "invariants"?'],
  [{ secret: true }, 'Did you mean "secrets"?'],
  [{ property: {} }, 'Did you mean "properties"?'],
  [{ invariants: () => false }, '"invariants" must be of type object.'],
  [{ previous: [counter()] }, 'a game in "previous" has version 1 too.'],
])('a part that would be ignored is refused (%#)', (parts, message) => {
  for (const tool of [check, explore]) expect(() => tool(counter(parts))).toThrow(message);
});

test('a game may carry keys of its own', () => {
  expect(check(counter({ title: 'Counter', meta: {}, variants: [], end: '' }), { runs: 1 }).ok).toBe(true);
});

test('a redact that forgets to return is not taken to hide the event', () => {
  const { failures } = check({ ...sealedBids, redact() {} }, { setup: { deck: [1, 2] }, runs: 2 });
  expect(failures[0].message).toContain('"redact" returns nothing for "dealt"');
});

test('a bot that changes its view fails a simulation', () => {
  const bots = { 0: (view) => ((view.total = 0), 2) };
  expect(simulate(counter(), { games: 1, bots, maxSteps: 9 })).toMatchObject({
    failed: 1,
    failures: [{ law: 'Bots play legally' }],
  });
});

test('a rotation follows the players though the seats keep their names', () => {
  const game = counter({
    seats: ({ power }) => power.map((_, seat) => ({ name: `Seat ${seat}` })),
    next: (_state, { power }) => ({ kind: 'over', winners: [power.indexOf(9)] }),
    rotate: ({ power }, by) => ({ power: power.map((_, seat) => power[(seat + 3 - by) % 3]) }),
  });
  const { seats } = simulate(game, { setup: { power: [1, 9, 1] }, games: 6, rotate: true });
  expect(seats.map(({ wins }) => wins)).toEqual([0, 6, 0]);
});

test('arguments that make no sense are named', () => {
  const game = counter();
  const record = save(playOut(game, {}).recording);
  expect(() => diff(game, record, { auto: true })).toThrow('a variant needs "with" or "withGame".');
  expect(() => simulate(game, { with: 'goal=1' })).toThrow('"with" must be a list');
  expect(() => check(game, { runs: NaN })).toThrow('runs must be a whole number');
  expect(() => verify(game, Buffer.from(record))).toThrow('expected a text');
  expect(problemOf(load(game, record, { to: -1 })).cause).toBe('there is no step -1.');
});
