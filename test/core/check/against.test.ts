import { check } from 'turnlog';
import { expect, test } from 'vitest';
import harbour from '../../../docs/examples/deck-builder.js';
import pig from '../../../docs/examples/pig.js';
import { counter } from '../../support/games.js';
import { DEEP_FAULTS } from '../../support/hard-faults.js';

test('rules are the same as themselves, also where they ask', () => {
  expect(check(harbour, { against: { ...harbour }, runs: 8, maxSteps: 60 }).failures).toEqual([]);
});

test.each([
  [{ initial: () => ({ total: 0, more: 1 }) }, 0, 'state.more was 1, and is now nothing'],
  [
    { next: (state) => (state.total === 4 ? { kind: 'choice', seat: 0, legal: [1] } : counter().next(state)) },
    2,
    'next.legal.1',
  ],
  [{ decide: ({ total }, by, { emit }) => emit({ type: 'added', by: total === 3 ? 2 : by }) }, 3, 'events.0.by was 2'],
  [{ decide: (state, by, context) => (context.draw(1, 6), counter().decide(state, by, context)) }, 1, 'draws.0 was'],
  [
    { evolve: { added: (draft, { by }) => (draft.total = Math.min(5, draft.total + by)) } },
    3,
    'state.total was 5, and is now 6',
  ],
  [
    { decide: (state, by, context) => (state.total === 2 ? state.no.such : counter().decide(state, by, context)) },
    2,
    'only the rules before fail',
  ],
])('the shortest game that differs is found (%#)', (parts, steps, message) => {
  expect(check(counter(), { against: counter(parts), runs: 20 }).failures).toMatchObject([
    { law: 'Same as before', steps, message: expect.stringContaining(message) },
  ]);
});

test('a draw from another stream is a difference, since seeded games would change', () => {
  const decide = (state, decision, context) =>
    pig.decide(state, decision, { ...context, draw: (min, max) => context.draw(min, max, 'other') });
  expect(check(pig, { against: { ...pig, decide }, runs: 4 }).failures[0].message).toContain('draws.0.stream');
});

test('the guided search finds a difference that random runs do not reach', () => {
  const [lock] = Object.values(DEEP_FAULTS);
  const game = { ...lock, invariants: {} };
  const next = (state, setup) =>
    lock.invariants.sound(state, setup) ? lock.next(state, setup) : { kind: 'over', winners: [0, 0] };
  expect(check(game, { against: { ...game, next }, bail: true, runs: 200 }).failures).toMatchObject([
    { law: 'Same as before' },
  ]);
});
