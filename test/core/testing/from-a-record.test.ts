import fc from 'fast-check';
import { begin, check, play, range, save, unwrap } from 'turnlog';
import { given } from 'turnlog/testing';
import { expect, test } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import pig from '../../../docs/examples/pig.js';
import isles from '../../isles/isles.js';
import { playOut, replayAll } from '../../support/play.js';

/** A turn rolls a die, asks for a bid and for a tip, and rolls again. */
const market = {
  name: 'market',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ pot: 0 }),
  next: () => ({ kind: 'choice', seat: 0, legal: ['go'], optional: [{ seat: 1, forms: [{ bid: range(1, 9) }] }] }),
  *decide(_state, decision, { ask, draw, emit }) {
    if (decision !== 'go') return void emit({ type: 'added', amount: decision.bid });
    emit({ type: 'added', amount: draw(1, 6) });
    const { bid } = yield* ask({ seat: 0, forms: [{ bid: range(1, 500) }] });
    emit({ type: 'added', amount: bid });
    yield* ask({ seat: 0, legal: ['tip'] });
    emit({ type: 'added', amount: draw(1, 6) });
  },
  evolve: { added: (draft, { amount }) => void (draft.pot += amount) },
  label: (decision) => (decision.bid ? `bid ${decision.bid}` : decision),
};

const record = save(
  ['go', { bid: 10 }, 'tip', 'go', { bid: 20 }].reduce(
    (recording, decision) => unwrap(play(recording, { seat: 0, decision })).recording,
    unwrap(begin(market, { draws: [1, 2, 3, 4] })).recording,
  ),
);

/** Version 2 counts in cents. */
const inCents = (parts = {}) => ({
  ...market,
  version: 2,
  previous: [market],
  initial: () => ({ cents: 0 }),
  upgrade: ({ pot }) => ({ cents: pot * 100 }),
  evolve: { added: (draft, { amount }) => void (draft.cents += amount * 100) },
  ...parts,
});

test('from any step of a record, its moves lead to its states', () => {
  const text = playOut(deckBuilder, {
    seed: 'given',
    setup: { deck: ['barter', 'sieve', 'storm', 'echo', 'shell', 'chart'] },
    maxSteps: 40,
  }).append;
  const steps = replayAll(deckBuilder, text);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: steps.length - 1 }), (at) => {
      const moves = steps.slice(at).map(({ seat, decision }) => ({ seat, decision }));
      expect(given(deckBuilder, { record: text, at }).when(...moves).state).toEqual(steps.at(-1).state);
    }),
    { numRuns: 15 },
  );
});

test("an older version's state is upgraded, and today's rule is run again to its question", () => {
  expect(given(inCents(), { record, at: 3 }).when().state).toEqual({ cents: 1300 });
  expect(given(inCents(), { record }).when('tip')).toMatchObject({
    events: [{ amount: 4 }],
    state: { cents: 4000 },
  });
  expect(given(inCents(), { record, at: 5, draws: [6] }).when('tip').state).toEqual({ cents: 4200 });
});

test('edit changes the starting state, wherever that comes from', () => {
  const edit = (draft) => (draft.pot += 100);
  const pots = [{}, { state: { pot: 5 } }, { record, at: 3 }].map(
    (from) => given(market, { ...from, edit }).when().state.pot,
  );
  expect(pots).toEqual([100, 105, 113]);
});

test('a filled form is taken by its label, and a move by its seat', () => {
  expect(
    given(market, { draws: [1] }).when('Bob: bid 7', { seat: 1, decision: { bid: 2 } }, 'go', 'bid 250').state,
  ).toEqual({ pot: 260 });
});

test('an offer of Isles is made by its label, in a recorded game', () => {
  const text = playOut(isles, { seed: 'given', maxSteps: 40 }).append;
  const { step: at, state } = replayAll(isles, text).find((one) => one.state.phase === 'main');
  const offer = { do: 'offer', give: ['ore'], get: ['wood'] };
  const edit = (draft) => {
    draft.bank.ore--;
    draft.players[state.current].hand.ore++;
  };
  expect(given(isles, { record: text, at, edit }).when(isles.label(offer)).events).toMatchObject([{ type: 'offered' }]);
});

test('the call that a failure gives fails until the rule is mended', () => {
  const faulty = { ...pig, evolve: { ...pig.evolve, busted: (draft) => void (draft.pot = 0) } };
  const [failure] = check(faulty, { runs: 5, bail: true }).failures;
  expect(failure.test).toBe('given(game, { record, at: 0 }).when({ seat: 0, decision: "roll" });');
  const run = (game) => given(game, { record: failure.record, at: 0 }).when({ seat: 0, decision: 'roll' });
  expect(() => run(faulty)).toThrow(failure.message);
  expect(run(pig).state.current).toBe(1);
});

const low = { ...market, invariants: { low: ({ pot }) => pot < 5 } };
const endsAtOnce = inCents({ decide() {} });
const drawsMore = inCents({ decide: (_state, _go, { draw }) => void draw(1, 5 + draw(1, 6)) });

test.each([
  [() => given(low, { state: { pot: 5 } }).when(), 'step 0: "low" is broken'],
  [() => given(low).when('1: bid 4', '1: bid 1'), 'step 2: "low" is broken'],
  [() => given(market, { record, at: 5, edit() {} }).when(), /middle of a rule.*at: 3\./],
  [() => given(market, { record, at: 6 }).when(), 'there is no step 6'],
  [() => given(market, { at: 2 }).when(), 'no record is given'],
  [() => given(market, { record, state: { pot: 1 } }).when(), 'use "edit"'],
  [() => given(market, { record, step: 1 } as object).when(), /unknown option "step"/],
  [() => given(endsAtOnce, { record }).when(), /step 5: today's rule.*ended before this answer.*at: 3\./],
  [() => given(drawsMore, { record }).when(), /step 4: today's rule.*draws ran out/],
  [() => given(market).when('Bob: bid 10'), /not legal/],
  [() => given({ ...market, whyNot: () => 'not now' }).when('Bob: bid 3'), /not now/],
  [() => given({ ...market, label: (move) => (move.bid ? 'bid' : move) }).when('Bob: bid'), /could be/],
])('what goes wrong is thrown as a sentence (%#)', (act, message) => {
  expect(act).toThrow(message);
});
