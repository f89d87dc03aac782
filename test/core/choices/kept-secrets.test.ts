// What undo and the bots must not give away, and what must be fair between seats that move at once.
import { askBot, begin, load, play, range, save, simulate, undo, viewFor } from 'turnlog';
import { describe, expect, test } from 'vitest';
import auction from '../../cases/faults/sealed-auction.mjs';
import snap from '../../cases/faults/snap.mjs';
import { counter } from '../../support/games.js';
import { playOut, problemOf, unwrap } from '../../support/play.js';

const after = (recording, ...moves) =>
  moves.reduce((before, [seat, decision]) => unwrap(play(before, { seat, decision })).recording, recording);
const begun = (game, options = { seed: '1' }) => unwrap(begin(game, options)).recording;
const seats = () => [{ name: 'Ann' }, { name: 'Bob' }];
const hidden = { view: () => ({}), redact: (event) => event };

describe('undo', () => {
  test('takes back a sealed answer, but never the last, in a game with a view too', () => {
    const annHasBid = after(begun(auction), [0, 37]);
    expect(viewFor(annHasBid, 0).canUndo).toBe(true);
    const opened = after(annHasBid, [1, 50]);
    for (const recording of [opened, unwrap(load(auction, save(opened)))])
      expect(problemOf(undo(recording, 1)).cause).toBe('the last decision has opened the sealed answers.');
  });

  const looking = (emitsFirst, parts) =>
    counter({
      *decide(_state, by, { ask, emit }) {
        if (emitsFirst) emit({ type: 'added', by });
        yield* ask({ seat: 0, legal: ['top card'] });
      },
      ...parts,
    });

  test.each([
    ['with a view and no event is final', looking(false, { ...hidden, undoable: ['added'] }), false],
    ['with a view and an undoable event is not', looking(true, { ...hidden, undoable: ['added'] }), true],
    ['with no view is not', looking(false, {}), true],
  ])('a step that ends in a question %s', (_name, game, canUndo) => {
    expect(viewFor(after(begun(game), [0, 1]), 0).canUndo).toBe(canUndo);
  });
});

describe('in a game with no seed, a bot', () => {
  const sealed = (parts = {}) =>
    counter({
      seats,
      next: ({ total }) => (total > 0 ? { kind: 'over', winners: [] } : { kind: 'auto' }),
      *advance(_state, { askAll, emit }) {
        const [by] = yield* askAll([0, 1].map((seat) => ({ seat, forms: [range(1, 9)] })));
        emit({ type: 'added', by });
      },
      ...parts,
    });

  test.each([
    ['a sealed answer', sealed()],
    ['a decision that a view hides', counter({ seats, ...hidden })],
  ])('may not draw for %s', (_name, game) => {
    expect(() => askBot(begun(game, {}))).toThrow('the bot of seat 0 needs a seed');
    expect(askBot(begun(game)).seat).toBe(0);
    expect(askBot(begun(game, {}), () => 1).decision).toBe(1);
  });

  test('may draw where nothing is secret, or no person could learn it', () => {
    const amongBots = sealed({ seats: () => seats().map((seat) => ({ ...seat, bot: 'random' })) });
    expect([counter({ seats }), amongBots].map((game) => askBot(begun(game, {})).seat)).toEqual([0, 0]);
  });
});

describe('among bots that race', () => {
  test('each is as likely to move first, and play agrees with simulate', () => {
    const games = [];
    const report = simulate(snap, { games: 2000, seed: 's', onGame: (game) => games.push(game) });
    expect(Math.abs(report.seats[0].wins - report.seats[1].wins)).toBeLessThan(200);
    for (const { seed, scores } of games.slice(0, 20))
      expect(playOut(snap, { seed }).recording.match.next.scores).toEqual(scores);
  });

  test("askBot takes a bot's seat before a person's, or the seat that it is given", () => {
    const recording = begun({ ...snap, seats: () => [{ name: 'Ann' }, { name: 'Bob', bot: 'random' }] });
    expect([askBot(recording).seat, askBot(recording, 'random', { seat: 0 }).seat]).toEqual([1, 0]);
    expect(() => askBot(recording, 'random', { seat: 2 })).toThrow('seats 0, 1 are asked, not seat 2.');
  });
});

test('only the last answer of an askAll runs its rule again, in play and in load', () => {
  let runs = 0;
  const everybody = Array.from({ length: 100 }, (_, seat) => ({ seat, legal: [1] }));
  const game = counter({
    seats: () => everybody.map(({ seat }) => ({ name: `Seat ${seat}` })),
    next: ({ total }) => (total > 0 ? { kind: 'over', winners: [] } : { kind: 'auto' }),
    *advance(_state, { askAll, emit }) {
      runs++;
      for (let round = 0; round < 10; round++) emit({ type: 'added', by: (yield* askAll(everybody)).length });
    },
  });
  const { recording } = playOut(game, { seed: '1' });
  expect([recording.match.state.total, runs]).toEqual([1000, 11]);
  expect([unwrap(load(game, save(recording))).match.state.total, runs]).toEqual([1000, 22]);
});
