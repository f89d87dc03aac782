import fc from 'fast-check';
import { askBot, begin, check, formatProblem, load, play, save, viewFor } from 'turnlog';
import { expect, test } from 'vitest';
import isles from '../../isles/isles.ts';
import { playStaleClients, staleClients } from '../../support/cross-checks.js';
import { counter } from '../../support/games.js';
import { problemOf, unwrap } from '../../support/play.js';
import { marketOf } from '../../support/random-games.js';

/** The first position of a game of Isles that fits. */
function islesWhere(fits) {
  let { recording } = unwrap(begin(isles, { seed: 's' }));
  while (!fits(recording.match)) ({ recording } = unwrap(play(recording, askBot(recording))));
  return recording;
}

test('in Isles three seats decline one offer at once, each of them once, though the game is loaded anew in between', () => {
  let recording = islesWhere(({ state }) => state.offer?.waiting.length === 3);
  const { step, undos, waitingFor } = viewFor(recording, null);
  for (const seat of waitingFor) {
    const move = { seat, decision: { do: 'decline' as const }, step: step + 1, undos };
    recording = unwrap(load(isles, save(unwrap(play(recording, move)).recording)));
    expect(problemOf(play(recording, move)).kind).toBe('wrongStep');
  }
  expect(recording.match.step).toBe(step + 3);
});

test('in Isles an optional bid does not void the "end" of another seat', () => {
  const recording = islesWhere(({ next }) => next.kind === 'choice' && next.optional?.length > 0);
  const { next, state, step } = recording.match;
  const [{ seat, forms }] = next.optional;
  const give = forms[0].give.items[0];
  const bid = { do: 'bid', give: [give], get: [give === 'ore' ? 'wool' : 'ore'] };
  const bidden = unwrap(play(recording, { seat, decision: bid, step: step + 1 })).recording;
  const ended = unwrap(play(bidden, { seat: state.current, decision: { do: 'end' }, step: step + 1 })).recording;
  expect(ended.match.state.turn).toBe(state.turn + 1);
});

const slaps = (topic) =>
  counter({
    seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
    initial: () => ({}),
    next: () => ({ kind: 'choice', seat: 0, legal: ['turn'], topic, optional: [{ seat: 1, legal: ['slap'], topic }] }),
    decide() {},
  });

test('with no topic a late move is refused, and the refusal names "topic"', () => {
  const { recording } = unwrap(
    play(unwrap(begin(slaps(undefined), { seed: 's' })).recording, { seat: 0, decision: 'turn' }),
  );
  expect(formatProblem(problemOf(play(recording, { seat: 1, decision: 'slap', step: 1 })))).toMatch(
    /meant for step 1\..*"topic"/,
  );
});

test('a seat is sent its topic, which must be plain JSON', () => {
  expect(viewFor(unwrap(begin(slaps(7), { seed: 's' })).recording, 1).choices).toEqual([
    { seat: 1, legal: ['slap'], topic: 7, optional: true },
  ]);
  expect(check(slaps(new Date(0)), { seed: 's', runs: 1, maxSteps: 3 }).failures[0]?.law).toBe('Plain JSON');
});

test('the cross-check of stale clients meets many late moves that are taken', () => {
  const samples = fc.sample(fc.tuple(...staleClients), { numRuns: 30, seed: 1 });
  expect(samples.reduce((sum, [rounds, script]) => sum + playStaleClients(rounds, script), 0)).toBeGreaterThan(15);
});

test('a late move is refused if whyNot forbade it at any step since, though its form stayed the same', () => {
  const offer = { legal: ['a'], topic: 1, most: 2 };
  const rounds = [9, 2, 9, 9].map((forbidden) => ({ forbidden, bySeat: [offer, offer, offer] }));
  let { recording } = unwrap(begin(marketOf(rounds), { seed: 's' }));
  for (let step = 0; step < 3; step++) ({ recording } = unwrap(play(recording, { seat: 0, decision: 'a' })));
  const taken = (decision) => [1, 2, 3].map((step) => play(recording, { seat: 1, decision, step })._tag === 'Right');
  expect([taken(1), taken(2)]).toEqual([
    [true, true, true],
    [false, false, true],
  ]);
});
