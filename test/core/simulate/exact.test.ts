import fc from 'fast-check';
import { askBot, begin, play, simulate } from 'turnlog';
import { expect, test } from 'vitest';
import { counter } from '../../support/games.js';
import { unwrap } from '../../support/play.js';
import { LONG_SETUP as setup, longGameOf, longRecipes } from '../../support/random-games.js';
import { marketOf, markets } from '../../support/market.js';

/** How a seed's game goes, move by move through the public functions. */
function played(game, seed) {
  try {
    let { recording } = unwrap(begin(game, { setup, seed }));
    while (recording.match.next.kind !== 'over') ({ recording } = unwrap(play(recording, askBot(recording))));
    const { step, next } = recording.match;
    return { status: 'finished', steps: step, winners: next.winners, scores: next.scores };
  } catch {
    return { status: 'failed' };
  }
}

function expectAsPlayed(rules, seed) {
  const games = [];
  simulate(rules(), { setup, seed, games: 6, onGame: (game) => games.push(game) });
  expect(games).toMatchObject(games.map((game) => played(rules(), game.seed)));
}

const seeds = fc.nat(9999).map(String);

test('simulate gives what play gives, though objects are shared late, bots keep their view, or a rare step is at fault', () => {
  fc.assert(
    fc.property(longRecipes, seeds, (recipe, seed) => expectAsPlayed(() => longGameOf(recipe), seed)),
    { numRuns: 150 },
  );
});

test('so it does where bots move out of turn', () => {
  fc.assert(
    fc.property(markets, seeds, (recipe, seed) => expectAsPlayed(() => marketOf(recipe), seed)),
    { numRuns: 40 },
  );
});

const CHANGES_OF_STATE = ['next changes the state', 'bot changes its view'];

test('so it does in place, for a game that keeps that promise', () => {
  const inPlace = longRecipes
    .filter(({ bot, fault }) => bot !== 'keeps its view' && !CHANGES_OF_STATE.includes(fault))
    .map((recipe) => ({ ...longGameOf({ ...recipe, shares: 'nothing' }), inPlace: true }));
  fc.assert(fc.property(inPlace, seeds, (game, seed) => expectAsPlayed(() => game, seed)));
});

test.each(CHANGES_OF_STATE)('a game in place is refused, as it is by play, where %s', (fault) => {
  const recipe = { late: 9, among: 1, shares: 'nothing', bot: 'reads its view', fault };
  expect(() => simulate({ ...longGameOf(recipe), inPlace: true }, { setup, games: 3 })).toThrow(
    /"inPlace".*step \d+.*read.only/s,
  );
});

test("a game's result depends neither on the number of games nor on an earlier call", () => {
  fc.assert(
    fc.property(longRecipes, (recipe) => {
      const game = longGameOf(recipe);
      const [few, many] = [3, 101].map((games) => {
        const listed = [];
        simulate(game, { setup, games, maxSteps: 30, onGame: (one) => listed.push(one) });
        return listed.slice(0, 3);
      });
      expect(many).toEqual(few);
    }),
    { numRuns: 15 },
  );
});

test('a bot may run a simulation of the same game', () => {
  const game = counter({ inPlace: true });
  const nesting = () => simulate(game, { games: 2, bots: { 0: () => 2 } }).meanSteps - 2;
  expect(simulate(game, { games: 5, bots: { 0: nesting } })).toMatchObject({ meanSteps: 5, failed: 0 });
});

test('a handler that is replaced between two simulations counts in the second', () => {
  const game = counter({ bots: { default: () => 1 } });
  expect(simulate(game, { games: 2 }).meanSteps).toBe(5);
  game.evolve.added = (draft) => void (draft.total += 5);
  expect(simulate(game, { games: 2 }).meanSteps).toBe(1);
});
