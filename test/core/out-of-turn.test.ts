import fc from 'fast-check';
import { askBot, begin, check, load, play, save, simulate, unwrap } from 'turnlog';
import { expect, test } from 'vitest';
import { dueBotMove, findBot } from '#core/bots';
import { marketOf, markets } from '../support/market.js';

const opening = (game, seed = '1') => unwrap(begin(game, { seed })).recording;
const after = (recording, move) => unwrap(play(recording, move)).recording;
const decide = (_view, legal) => legal[0];
const eager = { decide, outOfTurn: (_view, _legal, { sample }) => sample() };

test('no bot is asked twice between two turns, though people bid too, and loading at every move changes nothing', () => {
  fc.assert(
    fc.property(markets, fc.nat(999).map(String), fc.nat(3), (recipe, seed, person) => {
      const game = marketOf({ ...recipe, bot: 'fair', picky: false });
      function played(reopen) {
        const asked = [];
        const { default: usual } = game.bots;
        const outOfTurn = (view, legal, context) => {
          asked.push(`turn ${view.turn}, seat ${context.seat}`);
          return usual.outOfTurn(view, legal, context);
        };
        const bots = [0, 1, 2].map((seat) => (seat === person ? undefined : findBot(game, { ...usual, outOfTurn })));
        let recording = opening(game, seed);
        while (recording.match.next.kind !== 'over') {
          const { next, step } = recording.match;
          const bids = step % 2 === 0 && next.optional?.some(({ seat, forms }) => seat === person && forms);
          const own = { seat: person, decision: bids && step < 40 ? { bid: 1 } : (next.legal?.[0] ?? 'work') };
          recording = reopen(after(recording, dueBotMove(recording.match, bots) ?? own));
        }
        return { asked, state: recording.match.state };
      }
      const unbroken = played((recording) => recording);
      expect(unbroken.asked.length).toBeGreaterThan(0);
      expect(unbroken.asked).toEqual([...new Set(unbroken.asked)]);
      expect(played((recording) => unwrap(load(game, save(recording))))).toEqual(unbroken);
    }),
    { numRuns: 20 },
  );
});

test('a bot that always offers does not hold the game up, though each offer is answered', () => {
  const report = simulate(marketOf({ haggles: true }), { games: 5, count: ['bid'] });
  expect(report).toMatchObject({ unfinished: 0, failed: 0 });
  expect(report.counts.bid[0].perGame).toBeGreaterThan(18);
  expect(report).not.toHaveProperty('optionalSkipped');
});

test.each([false, true])(
  'the report counts the games in which no bot could make an optional move (keep: %s)',
  (keep) => {
    const options = { games: 4, bots: { 0: 'random', 1: decide, 2: { decide } }, keep, onGame() {} };
    expect(simulate(marketOf(), options).optionalSkipped).toBe(4);
  },
);

test('no seat is always the first to be asked', () => {
  const seats = Array.from({ length: 20 }, (_, seed) => askBot(opening(marketOf(), `${seed}`), eager).seat);
  expect(new Set(seats)).toEqual(new Set([1, 2]));
});

test("askBot gives a seat's optional move once, and then none", () => {
  const recording = opening(marketOf());
  const move = askBot(recording, eager, { seat: 1 });
  expect(move.seat).toBe(1);
  expect(askBot(after(recording, move), eager, { seat: 1 })).toBeUndefined();
  expect(() => askBot(recording, decide, { seat: 1 })).toThrow(/seat 1/);
});

test('a promised pass goes on to the next bot', async () => {
  const game = marketOf();
  const slow = findBot(game, { decide: async () => 'rest', outOfTurn: async () => undefined });
  const { match } = opening(game);
  expect(await dueBotMove(match, [slow, slow, slow])).toEqual({ seat: 0, decision: 'rest', step: 1 });
  expect(await dueBotMove(match, [undefined, slow, slow])).toBeUndefined();
});

test('in a race a bot moves before a person who is listed first', () => {
  const { match } = opening(marketOf({ race: true }));
  expect(dueBotMove(match, [undefined, decide, undefined])).toEqual({ seat: 1, decision: 'work', step: 1 });
});

test('check finds an illegal move out of turn', () => {
  const bots = { 1: { decide, outOfTurn: () => ({ bid: 9 }) } };
  expect(check(marketOf(), { runs: 4, seed: '1', bots }).failures[0].law).toBe('Bots play legally');
});

test.each([
  [{ outOfTurn: decide }, 'a bot is a function, or { decide, outOfTurn }.'],
  [{ decide, outofTurn: decide }, 'Did you mean "outOfTurn"?'],
  [{ decide, outOfTurn: true }, '"outOfTurn" must be a function.'],
])('what is no bot is refused with its cause', (bot, cause) => {
  expect(() => simulate(marketOf(), { games: 1, bots: { 0: bot } })).toThrow(cause);
});
