import {
  askBot,
  begin,
  check,
  diff,
  explore,
  formatProblem,
  load,
  migrate,
  play,
  range,
  save,
  simulate,
} from 'turnlog';
import { start, step, stepsFor, verify, viewFor } from 'turnlog';
import { given } from 'turnlog/testing';
import { expect, test } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import goofspiel from '../../../docs/examples/goofspiel.js';
import { counter } from '../../support/games.js';
import { playOn, playOut, problemOf, replayAll, unwrap } from '../../support/play.js';

const ASKING = {
  players: 3,
  turns: 3,
  deck: 'echo echo sieve storm beacon barter chart shrine jettison siren'.split(' '),
};

const roundOf = (setup = { players: 3, cards: 3 }) => unwrap(begin(goofspiel, { setup, draws: [2, 0] })).recording;
const bid = (recording, seat, decision, more = {}) => play(recording, { seat, decision, ...more });

test('sealed bids come in any order, and reach the rule in the order of the seats', () => {
  for (const order of [
    [0, 1, 2],
    [2, 0, 1],
    [1, 2, 0],
  ]) {
    const { match } = order.reduce(
      (recording, seat) => unwrap(bid(recording, seat, [1, 3, 2][seat])).recording,
      roundOf(),
    );
    expect(match.state).toMatchObject({
      scores: [0, 3, 0],
      hands: [
        [2, 3],
        [1, 2],
        [1, 3],
      ],
    });
  }
});

test('a sealed bid is told to no other seat, though the game has no view', () => {
  const [low, high] = [1, 3].map((decision) => unwrap(bid(roundOf(), 1, decision)));
  const knownTo = (progress, seat) => [
    viewFor(progress.recording, seat),
    stepsFor(progress, seat),
    replayAll(goofspiel, save(progress.recording), { seat }),
  ];
  for (const seat of [0, 2, null]) expect(knownTo(low, seat)).toEqual(knownTo(high, seat));
  expect(stepsFor({ ...high, steps: structuredClone(high.steps) }, 0)).toEqual(stepsFor(high, 0));
  expect(() => stepsFor({ ...high, steps: low.steps }, 0)).toThrow(/came with this recording/);
  expect(stepsFor(high, 1)).toMatchObject([{ seat: 1, decision: 3 }]);
  const [one, other] = [1, 3].map((decision) =>
    unwrap(bid(unwrap(begin(goofspiel, { setup: low.recording.match.setup, seed: 's' })).recording, 1, decision)),
  );
  expect(askBot(one.recording, 'search').decision).toBe(askBot(other.recording, 'search').decision);
});

test('a seat that answers twice is told so, and answers that crossed on their way are both taken', () => {
  const meant = { step: roundOf().match.step + 1 };
  const { recording } = unwrap(bid(roundOf(), 1, 1, meant));
  expect(formatProblem(problemOf(bid(recording, 1, 2)))).toMatch(/seat 1 has (already answered|answered already)/i);
  const next = unwrap(bid(unwrap(bid(recording, 0, 1, meant)).recording, 2, 1, meant)).recording;
  expect(problemOf(bid(next, 0, 2, meant)).kind).toBe('wrongStep');
});

test('Goofspiel has 216 games for two players and three cards', () => {
  const { complete, outcomes } = explore(goofspiel, { setup: { cards: 3 } });
  expect([complete, outcomes.reduce((sum, { games }) => sum + games, 0)]).toEqual([true, 216]);
});

test('a card is played twice, inside another that is played twice', () => {
  const state = structuredClone(unwrap(start(deckBuilder)).state);
  Object.assign(state, { turn: 0, plays: 1, buys: 1 });
  state.players[0].hand = ['echo', 'echo', 'shrine', 'jettison', 'raft', 'leak'];
  const then = given({ ...deckBuilder, invariants: {} }, { state }).when(
    'play echo',
    'echo',
    'shrine',
    0,
    2,
    'jettison',
    'leak',
    ['raft'],
  );
  expect(then.state).toMatchObject({ coins: 0, trash: ['leak', 'raft'], players: [{ points: 2, hand: [] }, {}] });
  expect(then.next).toMatchObject({ seat: 0, legal: [{ buy: 'shell' }, { buy: 'leak' }, 'end'] });
});

test('a match in the middle of a rule can be stepped twice, and stays as it was', () => {
  let match = unwrap(start(deckBuilder, { seed: 's', setup: { deck: Array(7).fill('sieve') } }));
  for (const move of [undefined, { seat: 0, decision: { play: 'sieve' } }])
    ({ match } = unwrap(step(deckBuilder, match, move)));
  const before = structuredClone(match);
  const answer = (count) => unwrap(step(deckBuilder, match, { seat: 0, decision: Array(count).fill('sieve') }));
  const [all, one, allAgain] = [4, 1, 4].map(answer);
  expect([all.draws.length, one.draws.length, one.events.map(({ type }) => type)]).toEqual([
    3,
    0,
    ['discarded', 'drew', 'got'],
  ]);
  expect(allAgain).toEqual(all);
  expect(structuredClone(match)).toEqual(before);
  expect(match.next.optional).toBeUndefined();
});

test('the deck-builder, stopped at any step and loaded, goes on as it would have', () => {
  const options = { seed: 's', setup: { turns: 2, deck: 'echo echo sieve storm chart jettison'.split(' ') } };
  const { recording, steps } = playOut(deckBuilder, options);
  expect(steps.filter(({ decision }) => Array.isArray(decision)).length).toBeGreaterThan(1);
  for (let maxSteps = 1; maxSteps < steps.length; maxSteps++) {
    const stopped = playOut(deckBuilder, { ...options, maxSteps }).append;
    const resumed = playOn({ recording: unwrap(load(deckBuilder, stopped)) });
    expect([resumed.steps, resumed.recording.match.state]).toEqual([steps.slice(maxSteps), recording.match.state]);
  }
});

test.each([
  [deckBuilder, ASKING],
  [goofspiel, { players: 3 }],
])('every tool takes $name', (game, setup) => {
  const games = [];
  simulate(game, { setup, seed: 's', games: 20, onGame: (played) => games.push(played) });
  const [first, last] = [games[0], games.at(-1)].map(({ seed }) => playOut(game, { seed, setup }));
  expect(games.at(-1)).toMatchObject({ steps: last.steps.length, scores: last.recording.match.next.scores });
  expect(verify(game, first.append).status).toBe('ok');
  expect([diff(game, first.append, first.append).same, diff(game, first.append, last.append).same]).toEqual([
    true,
    false,
  ]);
  const newer = { ...game, version: 2, previous: [game] };
  expect(migrate(newer, first.append)).toMatchObject({ status: 'migrated' });
  expect(check(game, { runs: 12, maxSteps: 100 }).failures).toEqual([]);
});

test('the search bot plays inside a rule', () => {
  const game = counter({
    seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
    next: ({ total }) => (total > 0 ? { kind: 'over', winners: [Number(total < 900)] } : { kind: 'auto' }),
    *advance(_state, { emit, ask }) {
      emit({ type: 'added', by: yield* ask({ seat: 0, forms: [range(1, 1000)] }) });
    },
  });
  expect(askBot(unwrap(begin(game, { seed: 's' })).recording, 'search').decision).toBeGreaterThanOrEqual(900);
});

test('two rules that wait in equal states are different positions for explore', () => {
  const game = counter({
    *decide(_state, by, { emit, ask }) {
      yield* ask({ seat: 0, legal: ['sure'] });
      emit({ type: 'added', by: by * 5 });
    },
    invariants: { small: ({ total }) => total < 10 },
  });
  expect(explore(game).failures).toMatchObject([{ law: 'small', steps: 2 }]);
});

const choice = { seat: 0, legal: [1] };
test.each([
  ['in a plain function', (_state, _by, { ask }) => void ask(choice), /need yield\* in front/],
  [
    'with no yield',
    // oxlint-disable-next-line require-yield
    function* (_state, _by, { ask }) {
      ask(choice);
    },
    /need yield\* in front/,
  ],
  [
    'with a yield that has no star',
    function* (_state, _by, { ask }) {
      yield ask(choice);
    },
    /need yield\* in front/,
  ],
  [
    'with an empty form',
    function* (_state, _by, { ask }) {
      yield* ask({ seat: 0, forms: [range(1, 0)] });
    },
    /nothing can fill the form/,
  ],
])('a rule that asks %s gets a message, and changes nothing', (_how, decide, message) => {
  const game = counter({ decide });
  const { recording } = unwrap(begin(game, { seed: 's' }));
  const text = save(recording);
  expect(formatProblem(problemOf(play(recording, { seat: 0, decision: 1 })))).toMatch(message);
  expect(save(recording)).toBe(text);
  expect(simulate(game, { games: 1 }).failures[0].message).toMatch(message);
});

test('a rule that asks for ever is told to end', () => {
  const game = counter({
    *decide(_state, _by, { askAll }) {
      for (;;) yield* askAll([]);
    },
  });
  expect(formatProblem(problemOf(step(game, unwrap(start(game)), { seat: 0, decision: 1 })))).toMatch(
    /more than 1000 times. End the rule/,
  );
});
