import fc from 'fast-check';
import { produce } from 'immer';
import { begin, formatProblem, start, step } from 'turnlog';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { canonical } from '../../../packages/core/src/json/canonical.js';
import { copy } from '../../../packages/core/src/json/json.js';
import { readMove } from '../../../packages/core/src/engine/options-as-text.js';
import { catchProblem } from '../../../packages/core/src/problem/problem-error.js';
import { counter } from '../../support/games.js';
import { problemOf, unwrap } from '../../support/play.js';

const first = (game, options = {}) => unwrap(start(game, { seed: 's', ...options }));
const ONE = { seat: 0, decision: 1 };

test('a step gives a new frozen match, and leaves the old one as it was', () => {
  const before = first(counter());
  const { match, events } = unwrap(step(counter(), before, { seat: 0, decision: 2 }));
  expect([before.state, match.state, match.step, events]).toEqual([
    { total: 0 },
    { total: 2 },
    1,
    [{ type: 'added', by: 2 }],
  ]);
  expect([match, match.state, match.setup, match.next.legal, events[0]].every(Object.isFrozen)).toBe(true);
});

test.each([
  [{ seat: 1, decision: 1 }, 'step 1: seat 0 is asked, not seat 1.'],
  [{ seat: 0, decision: 3 }, 'step 1: 3 is not legal. Legal: 1, 2.'],
  [{ seat: 0, decision: '1' }, 'step 1: "1" is not legal. Legal: 1, 2.'],
  [{ ...ONE, step: 2 }, 'step 1: the move is meant for step 2.'],
  [undefined, 'step 1: seat 0 is asked, so this step needs a move.'],
])('the move %j is refused', (move, message) => {
  expect(formatProblem(problemOf(step(counter(), first(counter()), move)))).toBe(message);
});

test('a game starts from a position, and takes no step once it is over', () => {
  expect(problemOf(step(counter(), first(counter(), { state: { total: 5 } }), ONE)).kind).toBe('gameOver');
});

test('a match that went through JSON is no match', () => {
  expect(formatProblem(problemOf(step(counter(), JSON.parse(JSON.stringify(first(counter()))), ONE)))).toMatch(
    /save and load/,
  );
});

test.each([
  [{ decide: () => [].at(0).name }, /step 1: a rule threw TypeError/],
  [{ decide: (_state, _by, { emit }) => emit({ type: 'toString' }) }, /no handler for the event "toString"/],
  [{ next: ({ total }) => (total ? undefined : { kind: 'choice', seat: 0, legal: [1] }) }, /"next" must return/],
])('a faulty rule is a Left (%#)', (parts, message) => {
  expect(formatProblem(problemOf(step(counter(parts), first(counter(parts)), ONE)))).toMatch(message);
});

test('an emitted event never changes, and the state is live', () => {
  const game = counter({
    initial: (setup) => ({ total: 0, deck: setup.deck }),
    decide(state, _by, { emit }) {
      emit({ type: 'stacked', deck: state.deck });
      emit({ type: 'drew', left: emit({ type: 'drew', left: state.deck.length }).deck.length });
    },
    evolve: { stacked: (draft, event) => (draft.deck = event.deck), drew: (draft) => draft.deck.pop() },
  });
  const setup = { deck: [1, 2, 3] };
  const { events, match } = unwrap(step(game, first(game, { setup }), ONE));
  expect(events).toEqual([
    { type: 'stacked', deck: [1, 2, 3] },
    { type: 'drew', left: 3 },
    { type: 'drew', left: 2 },
  ]);
  expect(match.state.deck).toEqual([1]);
  expect(Object.isFrozen(match.state.deck)).toBe(true);
  expect(Object.isFrozen(setup)).toBe(false);
});

test('decisions are matched as JSON, whatever their key order', () => {
  const game = counter({ next: () => ({ kind: 'choice', seat: 0, legal: [{ a: 1, b: [2] }] }), decide() {} });
  expect(step(game, first(game), { seat: 0, decision: { b: [2], a: 1 } })._tag).toBe('Right');
});

test('copy and canonical keep any JSON value', () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      const value = JSON.parse(text);
      expect(JSON.stringify(copy(value))).toBe(JSON.stringify(value));
      expect(JSON.parse(canonical(value))).toEqual(value);
    }),
    { numRuns: 500, examples: [['{"__proto__":{"a":1},"b":["",""]}']] },
  );
});

test('a typed label is matched exactly first, then loosely, and never guessed', () => {
  const typed = (text) =>
    catchProblem(() =>
      readMove(
        counter(),
        { step: 0, next: { kind: 'choice', seat: 0, legal: ['bxc4', 'Bxc4', '2 up', { x: 1, y: 2 }] } },
        text,
      ),
    );
  expect(['Bxc4', ' 2\u00A0 UP;;', '"2 up"', '{"y":2, "x":1}'].map((text) => unwrap(typed(text)).decision)).toEqual([
    'Bxc4',
    '2 up',
    '2 up',
    { x: 1, y: 2 },
  ]);
  expect(formatProblem(problemOf(typed('BXC4')))).toBe('step 1: "BXC4" could be "bxc4" or "Bxc4".');
});

test.each([
  [z.object({ goal: z.number() }), { goal: 1, gaol: 2 }, /setup.gaol: the game's schema does not know this key/],
  [
    z.object({ goal: z.number().transform((goal) => goal + 1) }),
    { goal: 1 },
    /same setup when it parses its own result/,
  ],
  [z.object({ goal: z.number() }), undefined, /setup.goal: Invalid input/],
  [undefined, { at: new Date(0) }, /setup.at: is not plain JSON/],
])('a setup that a record could not bring back is refused (%#)', (schema, setup, message) => {
  expect(formatProblem(problemOf(begin(counter({ setup: schema }), { seed: 's', setup })))).toMatch(message);
});

test("a step taken inside the caller's own immer reducer is frozen too", () => {
  const game = counter();
  const { match } = produce({ match: null }, (draft) => {
    draft.match = unwrap(step(game, unwrap(start(game)), { seat: 0, decision: 1 })).match;
  });
  expect([match.state, Object.isFrozen(match.state)]).toEqual([{ total: 1 }, true]);
});
