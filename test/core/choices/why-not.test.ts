import {
  askBot,
  begin,
  check,
  explore,
  formatProblem,
  load,
  play,
  range,
  save,
  simulate,
  start,
  step,
  verify,
} from 'turnlog';
import { given } from 'turnlog/testing';
import { expect, test, vi } from 'vitest';
import isles from '../../isles/isles.ts';
import { counter } from '../../support/games.js';
import { playOut, problemOf, unwrap } from '../../support/play.js';

/** Three bids of up to `most`, of which only the even ones are allowed. */
const bidding = (parts = {}, most = 9, legal: unknown[] = []) =>
  counter({
    seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
    initial: () => ({ bids: [] }),
    next: ({ bids }) =>
      bids.length === 3
        ? { kind: 'over', winners: [0] }
        : { kind: 'choice', seat: bids.length % 2, legal, forms: [{ bid: range(0, most) }], prompt: 'Bid' },
    whyNot: (_view, { bid }) => (bid % 2 === 1 ? 'Bids are even.' : undefined),
    decide: (_state, { bid }, { emit }) => void emit({ type: 'bid', bid }),
    evolve: { bid: (draft, { bid }) => void draft.bids.push(bid) },
    ...parts,
  });

const begun = (game) => unwrap(begin(game, { seed: 's' })).recording;
const ODD = { seat: 0, decision: { bid: 3 } };

test('a forbidden move is illegal in play, step and given, with the sentence as its cause', () => {
  const game = bidding();
  const problem = problemOf(play(begun(game), ODD));
  expect(problem).toMatchObject({ kind: 'illegal', cause: 'Bids are even.', step: 1 });
  expect(problem.record).toBeUndefined();
  expect(formatProblem(problem)).toBe('step 1: {"bid":3} is not legal: Bids are even.');
  expect(problemOf(step(game, unwrap(start(game)), ODD))).toEqual(problem);
  expect(() => given(game).when({ bid: 3 })).toThrow('Bids are even.');
  expect(() => given(game).when('{"bid":3}')).toThrow('Bids are even.');
  expect(given(game).when({ bid: 2 }).state).toEqual({ bids: [2] });
});

test('it gets the view and no secret setup, and is asked only of a filled form whose blanks are valid', () => {
  const whyNot = vi.fn<() => undefined>();
  const secret = { whyNot, secretSetup: true, view: (_state, seat) => ({ me: seat }), redact: (event) => event };
  const recording = begun(bidding(secret, 9, [{ bid: 5 }]));
  for (const bid of [5, 10, 4]) play(recording, { seat: 0, decision: { bid } });
  expect(whyNot.mock.calls).toEqual([[{ me: 0 }, { bid: 4 }, { seat: 0, setup: undefined, prompt: 'Bid' }]]);
});

test('it is never asked of a recorded move', () => {
  const text = save(unwrap(play(begun(bidding({ whyNot: undefined })), ODD)).recording);
  const whyNot = vi.fn<() => string>(() => 'No.');
  expect(verify(bidding({ whyNot }), text).status).toBe('ok');
  expect(unwrap(load(bidding({ whyNot }), text)).match.state).toEqual({ bids: [3] });
  expect(whyNot).not.toHaveBeenCalled();
});

test('check searches on from a record whose moves are forbidden today', () => {
  const text = save(unwrap(play(begun(bidding({ whyNot: undefined })), ODD)).recording);
  const game = bidding({ invariants: { short: ({ bids }) => bids[0] !== 3 || bids.length < 3 } });
  expect(check(game, { seed: 's', runs: 1 }).failures).toEqual([]);
  expect(check(game, { seed: 's', runs: 1, from: [text] }).failures).toMatchObject([{ law: 'short', steps: 3 }]);
});

test("a bot's sample() finds the one fill in 900 that is allowed, and a bot that ignores whyNot breaks a law", () => {
  const bots = { default: (_view, _legal, { sample }) => sample() };
  const game = bidding({ bots, whyNot: (_view, { bid }) => (bid === 777 ? undefined : 'No.') }, 900);
  expect(playOut(game, { seed: 's' }).recording.match.state).toEqual({ bids: [777, 777, 777] });
  const odd = bidding({ bots: { default: () => ({ bid: 3 }) } });
  expect(() => askBot(begun(odd))).toThrow(/Bots play legally.*Bids are even/);
  expect(simulate(odd, { games: 2, seed: 's' }).failed).toBe(2);
});

test('check shrinks a failure to moves that are allowed, and explore counts only those', () => {
  const game = bidding({ invariants: { low: ({ bids }) => bids.every((bid) => bid < 501) } }, 1_000_000);
  const [failure] = check(game, { seed: 's', runs: 10 }).failures;
  const [bid] = unwrap(load(bidding({}, 1_000_000), failure!.record)).match.state.bids;
  expect([failure!.steps, bid % 2]).toEqual([1, 0]);
  expect(explore(bidding())).toMatchObject({ games: 125, complete: true, failures: [] });
});

test('a form that nothing allowed can fill hangs no tool, and is no dead end while that is not known', () => {
  const game = bidding({ whyNot: () => 'No.' }, 2 ** 40);
  expect(() => askBot(begun(game))).toThrow('is not known');
  expect(check(game, { seed: 's', runs: 5 })).toMatchObject({ failures: [], finished: 0, noneAllowed: 5 });
  expect(check(bidding(), { seed: 's', runs: 5, maxSteps: 2 })).not.toHaveProperty('noneAllowed');
  expect(simulate(game, { seed: 's', games: 2 })).toMatchObject({ unfinished: 2, noneAllowed: 2, failed: 0 });
  expect(simulate(bidding(), { seed: 's', games: 2, maxSteps: 1, keep: true, onGame() {} })).not.toHaveProperty(
    'noneAllowed',
  );
  expect(explore(game)).toMatchObject({ complete: false, stoppedBy: 'maxBranches', failures: [] });
  expect(simulate(bidding({ whyNot: () => 'No.' }, 2 ** 40, [{ bid: 1 }]), { seed: 's', games: 2 }).unfinished).toBe(0);
});

test('explore, which tries every fill, knows a dead end, and its record fails until that is mended', () => {
  const game = bidding({ whyNot: ({ bids }) => (bids[0] === 4 ? 'No.' : undefined) });
  const { failures } = explore(game);
  expect(failures).toMatchObject([{ law: 'No dead end', steps: 1 }]);
  expect(verify(game, failures[0]!.record)).toMatchObject({ status: 'failed' });
  expect(verify(bidding(), failures[0]!.record)).not.toEqual(verify(game, failures[0]!.record));
});

test.each([
  ['throws', () => JSON.parse('{'), 'SyntaxError'],
  ['returns no sentence', () => true, 'must return a sentence or nothing'],
])('a whyNot that %s is a failure in every tool, whose record shows it', (_name, fault, message) => {
  const game = bidding({ whyNot: ({ bids }) => (bids.length === 1 ? fault() : undefined) });
  const simulated = simulate(game, { seed: 's', games: 1 }).failures;
  for (const failures of [check(game, { seed: 's', runs: 5 }).failures, explore(game).failures, simulated]) {
    expect(failures).toMatchObject([{ law: 'No rule throws', steps: 2, message: expect.stringContaining(message) }]);
    expect(JSON.stringify(verify(game, failures[0]!.record))).toContain(message);
  }
});

test('in Isles random players trade, but never like for like', () => {
  const trades: boolean[] = [];
  const decide = (state, decision, context) => {
    if (decision.do === 'offer' || decision.do === 'bid')
      trades.push(decision.give.some((res) => decision.get.includes(res)));
    return isles.decide(state, decision, context);
  };
  const game = { ...isles, decide, bots: {} };
  simulate(game, { seed: 's', games: 1, maxSteps: 200 });
  expect(new Set(trades)).toEqual(new Set([false]));
});
