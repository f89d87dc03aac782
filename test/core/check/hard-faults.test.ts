import { check, explore, verify } from 'turnlog';
import { expect, test } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import kuhnPoker from '../../../docs/examples/kuhn-poker.js';
import { invariantsOf } from '../../../packages/core/src/laws/own-laws.js';
import { GuidedSearch } from '../../../packages/core/src/tools/check/guided-search.js';
import { counter, sealedBids } from '../../support/games.js';
import { cardGame, DEEP_FAULTS, LEAKS, STORAGES, storedAs } from '../../support/hard-faults.js';
import { playOut, replayAll } from '../../support/play.js';

test.each([LEAKS[2], LEAKS[4], LEAKS[7], LEAKS[8]])(
  'check finds %s, and its record fails until that is mended',
  (leak) => {
    const [failure] = check(cardGame(leak), { bail: true }).failures;
    expect(failure.law).toBe('Secrets are kept');
    expect(failure.steps).toBeLessThanOrEqual(4);
    expect(failure.message).toMatch(leak === LEAKS[8] ? /may undo this step/ : /tell this game from a twin/);
    expect(failure.seat).toBeOneOf(leak === LEAKS[4] ? [null] : [0, 1, 2, null]);
    expect(replayAll(cardGame(leak), failure.twin)).toHaveLength(failure.steps);
    expect(verify(cardGame(leak), failure.record)).toMatchObject({ status: 'failed', law: failure.law });
    expect(verify(cardGame(), failure.record).status).not.toBe('failed');
  },
);

test.each([cardGame(), kuhnPoker])('$name keeps its secrets', (game) => {
  const { failures, twins } = check(game, { runs: 40, maxSteps: 40 });
  expect(failures).toEqual([]);
  expect(twins).toBeGreaterThan(40);
});

test('a path that names nothing counts no twin, and paths that are no list are a fault', () => {
  const hiding = (hidden) => check({ ...kuhnPoker, secrets: { hidden } }, { runs: 10, maxSteps: 10, bail: true });
  expect(hiding(() => ['crads.*'])).toMatchObject({ ok: true, twins: 0 });
  expect(hiding(() => 'cards.*').failures[0].message).toMatch(/must return a list of paths/);
});

test('the guided search opens a lock of ten digits', () => {
  expect(check(DEEP_FAULTS['a long exact sequence'], { bail: true, maxSteps: 400 }).failures).toMatchObject([
    { law: 'sound', steps: 10 },
  ]);
});

test('the guided search saves up a large number that is stored as what is missing', () => {
  const game = storedAs(STORAGES['counted down from 1024'], DEEP_FAULTS['a large number reached by saving']);
  expect(check(game, { bail: true }).failures).toMatchObject([{ law: 'sound' }]);
});

test('runs go on from where the bots have got to', () => {
  const game = counter({
    next: ({ total }) =>
      total >= 60 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1, -total || -1, 0] },
    bots: { default: () => 1 },
  });
  // A run from the start stops after 25 steps, at the latest, but for the seven whole games.
  expect(check(game, { runs: 200, maxSteps: 100 }).finished).toBeGreaterThan(7);
});

test('a fault of two cards is reported as a short game', () => {
  const invariants = { apart: ({ played }) => !played.includes('echo') || !played.includes('shrine') };
  expect(check({ ...deckBuilder, invariants }, { seed: '2', bail: true }).failures[0].steps).toBeLessThan(6);
});

/** Once at 3 or above, the total goes round for ever. At 1 the game may be ended. */
const trap = counter({
  next: ({ total }) =>
    total < 0
      ? { kind: 'over', winners: [0] }
      : { kind: 'choice', seat: 0, legal: total === 1 ? [1, -2] : [total < 4 ? 1 : -1] },
});

test('check and explore give the first position from which a game cannot end', () => {
  for (const { failures } of [check(trap, { runs: 20, maxSteps: 50 }), explore(trap)]) {
    expect(failures).toMatchObject([{ law: 'The game can end', steps: 2 }]);
    expect(verify(trap, failures[0].record)).toMatchObject({ status: 'failed', law: 'The game can end' });
  }
});

test('a game that never ends breaks no law, and has no finished run', () => {
  const endless = counter({ next: ({ total }) => ({ kind: 'choice', seat: 0, legal: [total === 0 ? 1 : -1] }) });
  expect(check(endless, { runs: 10, maxSteps: 20 })).toMatchObject({ ok: true, finished: 0 });
  expect(explore(endless).failures).toEqual([]);
});

test('what should sometimes happen comes with its shortest game, or is named as never reached', () => {
  const game = counter({
    sometimes: { six: ({ after }) => after.total === 6, seven: ({ after }) => after.total === 7 },
  });
  const report = check(game, { runs: 20 });
  expect(report).toMatchObject({
    ok: true,
    finished: 20,
    reached: [{ name: 'six', steps: 3 }],
    neverReached: ['seven'],
  });
  expect(verify(game, report.reached[0].record)).toMatchObject({ status: 'ok', finished: true });
  expect(check(counter({ sometimes: { odd: () => [][0].name } }), { runs: 1 }).failures[0].law).toBe('sometimes: odd');
});

test('check plays on from the positions of records', () => {
  const game = counter({
    next: () => ({ kind: 'choice', seat: 0, legal: [1] }),
    invariants: { low: ({ total }) => total < 35 },
  });
  const options = { runs: 5, maxSteps: 10 };
  expect(check(game, options).ok).toBe(true);
  expect(check(game, { ...options, from: [playOut(game, { seed: 's', maxSteps: 30 }).append] }).failures).toMatchObject(
    [{ steps: 35 }],
  );
  expect(() => check(game, { from: ['no record'] })).toThrow(/line 1/);
});

test('a hidden path that is in no state is named', () => {
  const misspelt = { hidden: (_state, seat) => [`crads.${seat ?? 0}`, 'cards.7', 'bids.*'] };
  expect(check({ ...sealedBids, secrets: misspelt }, { runs: 5, setup: { deck: [1, 2, 3] } }).neverHidden).toEqual([
    'crads.*',
  ]);
});

test('where only some fields of an event are revealed, the others are still tested', () => {
  const lawsBroken = (fields) => {
    const secrets = {
      hidden: () => ['cards.*', 'bids.*'],
      reveals: ({ type }) => (type === 'dealt' ? fields : type === 'bid'),
    };
    const game = { ...sealedBids, view: () => ({}), redact: (event) => event, secrets };
    return check(game, { runs: 20, setup: { deck: [1, 2, 3] } }).failures.map(({ message }) => message);
  };
  expect(lawsBroken(['card'])).toEqual([]);
  expect(lawsBroken(['seat'])).toEqual([
    expect.stringMatching(/Ann \(seat 0\) can tell.*the event dealt\.card.*"redact"/),
  ]);
});

test('a limit that lies beyond the end of every game of the bots is met in overtime', () => {
  // The bot wins as soon as it has 40 coins, and the fault needs 70.
  const game = counter({
    initial: () => ({ total: 0, hasWon: false }),
    next: ({ total, hasWon }) =>
      hasWon
        ? { kind: 'over', winners: [0] }
        : { kind: 'choice', seat: 0, legal: total >= 40 ? ['win', 'earn'] : ['earn'] },
    decide: (_state, type, { emit }) => emit({ type }),
    evolve: { earn: (draft) => void (draft.total += 1), win: (draft) => void (draft.hasWon = true) },
    bots: { default: (_view, [first]) => first },
    invariants: { low: ({ total }) => total < 70 },
  });
  const origin = { subject: { game, setup: {}, laws: invariantsOf(game) }, seed: 's' };
  const search = new GuidedSearch(origin);
  expect(search.followBots(1000).steps).toHaveLength(41);
  expect([...search.overtime(1000)].at(-1).problem).toMatchObject({ law: 'low', step: 70 });
});
