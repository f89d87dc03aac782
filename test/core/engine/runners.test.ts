// The pure step is the meaning. Whatever runs in place must give the same, also for a game that shares objects.
import { current } from 'immer';
import { check, diff, explore, load, migrate, save, simulate, start, step, unwrap, verify } from 'turnlog';
import { describe, expect, test } from 'vitest';
import { counter } from '../../support/games.js';
import { playOut } from '../../support/play.js';

/** Deals two piles at step `dealAt` and again ten steps later, and takes a card from each in turn. */
function piles(deal, dealAt = 0) {
  return counter({
    initial: () => ({ steps: 0, sum: 0, piles: [[], []] }),
    next: ({ steps, sum }) =>
      steps < dealAt + 20 ? { kind: 'choice', seat: 0, legal: [0, 1] } : { kind: 'over', winners: [], scores: [sum] },
    decide: ({ piles: both }, pile, { emit }) => emit({ type: 'took', pile, card: both[pile].at(-1) ?? 0 }),
    evolve: {
      took(draft, { pile, card }, setup) {
        draft.piles[pile].pop();
        draft.sum += card;
        if (draft.steps >= dealAt && draft.steps % 10 === 0) draft.piles = deal(setup);
        draft.steps++;
      },
    },
  });
}

const setup = { deck: [1, 2, 4, 8, 16, 32, 64, 128] };
const twice = (pile) => [pile, pile];
const ofModule = () => {
  const DECK = [...setup.deck];
  return () => [DECK, [0]];
};
const SHARING = {
  'one list in two places': () => piles(({ deck }) => twice([...deck])),
  'a list of the setup': () => piles(({ deck }) => twice(deck)),
  'a list of the module': () => piles(ofModule()),
};

describe.each(
  Object.entries({ ...SHARING, 'a list, long after the start': () => piles(({ deck }) => twice([...deck]), 40) }),
)('a game that shares %s', (_name, fresh) => {
  const { recording } = playOut(fresh(), { setup, seed: 's' });
  const text = save(recording);

  test('is verified, loaded, diffed and migrated as it was played', () => {
    expect(verify(fresh(), text)).toMatchObject({ status: 'ok', finished: true });
    expect(unwrap(load(fresh(), text)).match.state).toEqual(recording.match.state);
    expect(diff(fresh(), text, text).ends.a).toMatchObject({
      outcome: { scores: recording.match.next.scores },
      divergesAt: undefined,
    });
    const newer = { ...fresh(), version: 2, previous: [fresh()] };
    expect(verify(newer, migrate(newer, text).text).status).toBe('ok');
  });

  test('breaks a law only if it says that it may be played in place', () => {
    expect(check(fresh(), { setup, runs: 1 }).failures).toEqual([]);
    const { failures } = check({ ...fresh(), inPlace: true }, { setup, runs: 1 });
    expect(failures).toMatchObject([{ law: 'The runners agree' }]);
  });
});

test.each(Object.entries(SHARING))('a game that shares %s is simulated as it is played', (_name, fresh) => {
  const scores = [];
  simulate(fresh(), { setup, games: 20, seed: 's', onGame: (game) => scores.push(game.scores) });
  expect(scores).toEqual(
    scores.map((_, game) => playOut(fresh(), { setup, seed: `s/${game}` }).recording.match.next.scores),
  );
});

test('a "next" that changes the state fails a simulation, as it does play', () => {
  const game = counter({ next: (state) => (state.total > 0 && state.total++, counter().next(state)) });
  expect(simulate(game, { games: 200 })).toMatchObject({
    failed: 200,
    failures: expect.arrayContaining([expect.objectContaining({ law: 'No rule throws', steps: 1 })]),
  });
});

describe('a pure step', () => {
  const after = (parts) => {
    const game = counter(parts);
    const before = unwrap(start(game));
    return [before.state, unwrap(step(game, before, { seat: 0, decision: 2 })).match.state];
  };

  test.each([3, 30_000])('what has not changed is shared, and all is frozen, with %i cells', (cells) => {
    const [before, state] = after({
      initial: () => ({ total: 0, board: Array.from({ length: cells }, (_, id) => ({ id })), log: [] }),
      evolve: { added: (draft, { by }) => void draft.log.push({ by }) },
    });
    expect([state.board === before.board, before.log, state.log]).toEqual([true, [], [{ by: 2 }]]);
    expect([state, state.log, state.log[0]].every(Object.isFrozen)).toBe(true);
  });

  test("a handler may call immer's own functions on its draft", () => {
    const evolve = { added: (draft, { by }) => void (draft.total = current(draft).total + by) };
    expect(after({ evolve })[1]).toEqual({ total: 2 });
    const game = counter({ evolve });
    expect(check(game, { runs: 5 }).failures).toEqual([]);
    expect(explore(game)).toMatchObject({ games: 13, failures: [] });
    expect(simulate(game, { games: 5 })).toMatchObject({ failed: 0, seats: [{ wins: 5 }] });
  });

  test('what is not JSON comes through as it is', () => {
    const since = new Date(0);
    expect(after({ initial: () => ({ total: 0, since }) })[1]).toEqual({ total: 2, since });
  });
});
