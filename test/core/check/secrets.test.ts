import { check, verify } from 'turnlog';
import { expect, test } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import kuhnPoker from '../../../docs/examples/kuhn-poker.js';
import pig from '../../../docs/examples/pig.js';
import { alarm, counts, withTellingSiren, workshop } from '../../support/leaks.js';
import { replayAll } from '../../support/play.js';

const QUICK = { runs: 40, maxSteps: 20, bail: true };

test.each([
  ['a skipped question', workshop(), workshop({ alwaysAsks: true }), /stops to ask (Ann|Bob), and .* goes on/],
  ['the order of keys', counts(), counts({ sorted: true }), /the order of the keys of view\.left/],
  ['canUndo', alarm(), alarm({ undoable: ['entered', 'rang'] }), /canUndo: (true against false|false against true)/],
])('check finds a leak through %s, and none once it is mended', (_what, leaking, mended, message) => {
  const [failure] = check(leaking, QUICK).failures;
  expect(failure).toMatchObject({ law: 'Secrets are kept', message: expect.stringMatching(message) });
  expect(replayAll(leaking, failure.twin)).toHaveLength(failure.steps);
  expect(verify(leaking, failure.record)).toMatchObject({ status: 'failed', law: failure.law });
  expect(check(mended, QUICK)).toMatchObject({ ok: true, neverTested: [] });
});

test('check finds a question that one card of the deck-builder skips', () => {
  const deck = ['siren', 'beacon', 'shell', 'shell', 'shell', 'raft', 'raft', 'raft'];
  const [failure] = check(withTellingSiren(deckBuilder), { ...QUICK, setup: { deck } }).failures;
  expect(failure).toMatchObject({ law: 'Secrets are kept', test: expect.stringContaining('"siren"') });
});

test('an open event before a question that both games ask is no leak', () => {
  const game = workshop({ alwaysAsks: true });
  const boasting = {
    ...game,
    *decide(state, did, table) {
      if (state.hands[table.seat].includes('tool')) table.emit({ type: 'boasted' });
      yield* game.decide(state, did === 'pass' ? 'workshop' : did, table);
    },
    evolve: { ...game.evolve, boasted() {} },
    secrets: { ...game.secrets, reveals: ({ type }) => type === 'boasted' },
  };
  expect(check(boasting, QUICK).failures).toEqual([]);
});

test('a sealed answer is a hidden difference until it is opened', () => {
  const game = {
    ...workshop(),
    next: ({ turn }) => (turn === 2 ? { kind: 'over', winners: [] } : { kind: 'auto' }),
    *advance(_state, { askAll, emit }) {
      const answers = yield* askAll([0, 1].map((seat) => ({ seat, legal: ['rock', 'paper'] })));
      emit({ type: 'ended', answers });
    },
    secrets: { hidden: () => [] },
  };
  const { ok, twins } = check(game, { ...QUICK, runs: 5 });
  expect([ok, twins > 0]).toEqual([true, true]);
});

test('the report names the paths at which no twin differed, and secrets that are not declared', () => {
  const game = workshop({ alwaysAsks: true });
  const hidden = (state, seat) => [...game.secrets.hidden(state, seat), 'vault.0', 'pockets.*.coin'];
  const more = { ...game, initial: () => ({ ...game.initial(), vault: [1], pockets: [] }), secrets: { hidden } };
  expect(check(more, { ...QUICK, runs: 5 })).toMatchObject({
    neverTested: ['vault.*', 'pockets.*.coin'],
    neverHidden: [],
    secretsUntested: false,
  });
  const untested = (rules) => check(rules, { runs: 1, maxSteps: 5 }).secretsUntested;
  const { secrets: _secrets, ...undeclared } = kuhnPoker;
  expect([undeclared, { ...undeclared, secrets: { hidden: () => [] } }, pig].map(untested)).toEqual([
    true,
    false,
    false,
  ]);
});
