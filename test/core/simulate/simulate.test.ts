import fc from 'fast-check';
import { askBot, begin, play, save, simulate, verify } from 'turnlog';
import knights from 'turnlog/games/knights';
import monopoly, { example } from 'turnlog/games/monopoly';
import { describe, expect, test } from 'vitest';
import kuhnPoker from '../../../docs/examples/kuhn-poker.js';
import pig from '../../../docs/examples/pig.js';
import ticTacToe from '../../../docs/examples/tic-tac-toe.js';
import { counter } from '../../support/games.js';
import { playOut, unwrap } from '../../support/play.js';

/** How many standard errors a seat's win rate is from this one. */
const distance = ({ wins }, games, rate) => Math.abs(wins / games - rate) / Math.sqrt((rate * (1 - rate)) / games);

// `npm run bench -- scale` does the same with a million games.
test('the known win rates of Monopoly and Pig come out', () => {
  const { seats } = simulate(monopoly, { setup: example, games: 20_000 });
  const rates = [0.0089, 0.1628, 0.1704, 0.1791, 0.188, 0.2909];
  expect(Math.max(...seats.map((seat, index) => distance(seat, 20_000, rates[index])))).toBeLessThan(3);
  expect(distance(simulate(pig, { games: 20_000 }).seats[0], 20_000, 0.5347)).toBeLessThan(3);
});

/** It stands for every step of the record, however those are cut into checkpoints. */
const lastChain = (record) => [...record.matchAll(/"chain":"(\w+)"/g)].at(-1)[1];

test('each simulated game is the game that its seed plays', () => {
  fc.assert(
    fc.property(monopoly.setups(fc), fc.string(), (setup, seed) => {
      const onGame = ({ game, steps, winners, record }) => {
        const { recording } = playOut(monopoly, { setup, seed: `${seed}/${game}` });
        expect([steps, winners]).toEqual([recording.match.step, recording.match.next.winners]);
        expect(lastChain(record)).toBe(lastChain(save(recording)));
      };
      expect(simulate(monopoly, { setup, seed, games: 3, keep: true, onGame }).games).toBe(3);
    }),
  );
});

test('every game is counted once', () => {
  const report = simulate(ticTacToe, { games: 100, seed: 'w' });
  expect(report.seats[0].wins + report.seats[1].wins + report.noWinner).toBe(100);
  expect(report.lengths.reduce((sum, { games }) => sum + games, 0)).toBe(100);
  expect(simulate(pig, { games: 5, maxSteps: 3 })).toMatchObject({ unfinished: 5, meanSteps: 3 });
});

describe('rotation follows each player from seat to seat', () => {
  test('a rotate that turns the names the other way is refused', () => {
    const backwards = { ...monopoly, rotate: (setup, by) => monopoly.rotate(setup, 6 - by) };
    expect(() => simulate(backwards, { setup: example, games: 6, rotate: true })).toThrow(
      /With by = 1 the seats must be \["\w+","AA".*they are \["BC"/,
    );
  });

  test('whatever the other lists of the setup look like', () => {
    const annWins = counter({
      seats: ({ names }) => names.map((name) => ({ name })),
      next: (_state, { names }) => ({ kind: 'over', winners: [names.indexOf('Ann')] }),
      rotate: ({ names, turnOrder }, by) => ({
        names: names.map((_, seat) => names[(seat - by + 3) % 3]),
        turnOrder: turnOrder.map((seat) => (seat + by) % 3),
      }),
    });
    const setup = { names: ['Ann', 'Bob', 'Cyd'], turnOrder: [0, 1, 2] };
    expect(simulate(annWins, { setup, games: 30, rotate: true }).seats.map(({ wins }) => wins)).toEqual([30, 0, 0]);
  });

  test('in Monopoly', () => {
    const { seats, positions } = simulate(monopoly, { setup: example, games: 3000, rotate: true });
    expect([seats[0].name, seats[0].wins < 100, seats[5].wins > 650, positions[0].wins > 300]).toEqual([
      'AA',
      true,
      true,
      true,
    ]);
  });

  test('a game with no rotate moves only the bots', () => {
    const { seats, positions } = simulate(pig, { games: 200, rotate: true, bots: { 0: () => 'hold' } });
    expect([seats, positions].map((rows) => rows.map(({ wins }) => wins))).toEqual([
      [0, 200],
      [100, 100],
    ]);
  });
});

test('variants play the same seeds, so the paired interval is far narrower than the two rates would give', () => {
  const same = simulate(monopoly, { setup: example, games: 200, with: ['tiles.0.name=Go'] });
  expect(same.paired.seats[1]).toEqual({
    name: 'BC',
    difference: 0,
    interval: [expect.closeTo(-0.0235, 4), expect.closeTo(0.0235, 4)],
  });
  const { seats, variant, paired } = simulate(monopoly, {
    setup: example,
    games: 3000,
    with: ['players.1.money=21000'],
  });
  const width = ({ interval: [low, high] }) => high - low;
  expect(paired.seats[1].difference).toBeCloseTo((variant.seats[1].wins - seats[1].wins) / 3000, 9);
  expect([paired.seats[1].interval[0] > 0, width(paired.seats[1]) < width(seats[1])]).toEqual([true, true]);
});

describe('a pair in which a game fails or does not finish is left out of every change, and counted', () => {
  const duel = (onOne) =>
    counter({
      seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
      next: ({ total }) => (total === 0 ? { kind: 'auto' } : { kind: 'over', winners: [total % 2] }),
      advance(state, { emit, draw }) {
        const by = state.stuck ? 1 : draw(1, 5);
        emit(by === 1 ? onOne() : { type: 'added', by });
      },
      evolve: { ...counter().evolve, stuck: (draft) => void (draft.stuck = true) },
      metrics: { total: ({ total }) => total },
    });
  const sound = duel(() => ({ type: 'added', by: 1 }));
  const options = { games: 100, maxSteps: 5, count: ['added'] };

  test.each([
    ['failed', 'unheardOf'],
    ['unfinished', 'stuck'],
  ])('%s', (status, type) => {
    const { variant, paired } = simulate(sound, { ...options, withGame: duel(() => ({ type })) });
    const changes = [paired.steps, ...paired.seats, paired.metrics.total, ...paired.counts.added];
    expect(changes.map(({ difference }) => difference)).toEqual([0, 0, 0, 0, 0]);
    expect([paired.leftOut, paired.games, variant[status] > 10]).toEqual([
      variant[status],
      100 - variant[status],
      true,
    ]);
  });

  test('with no pair left, no change is known', () => {
    const { paired } = simulate(sound, { ...options, withGame: { ...sound, advance() {} } });
    expect(paired).toMatchObject({ games: 0, leftOut: 100, steps: { difference: NaN }, counts: { added: [] } });
  });
});

test('each version of the rules fills in its own defaults, and both keep what was given', () => {
  const withGoal = (goal) =>
    counter({
      setup: { '~standard': { version: 1, vendor: 'test', validate: (given) => ({ value: { goal, ...given } }) } },
      next: ({ total }, setup) =>
        total < setup.goal ? { kind: 'choice', seat: 0, legal: [1] } : { kind: 'over', winners: [0] },
    });
  const change = (options) => simulate(withGoal(4), { games: 2, withGame: withGoal(6), ...options }).paired.steps;
  expect([{}, { setup: { goal: 3 } }, { with: ['goal=9'] }].map((one) => change(one).difference)).toEqual([2, 0, 5]);
});

test.each([
  [
    'No rule throws',
    { decide: ({ total }, by, { emit }) => emit({ type: total === 4 ? 'unheardOf' : 'added', by }) },
    'failed',
  ],
  [
    'No dead end',
    {
      next: ({ total }) =>
        total > 4 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: total === 4 ? [] : [1, 2] },
    },
    'failed',
  ],
  ['Bots play legally', { bots: { default: ({ total }, _legal, { draw }) => (total === 4 ? 3 : draw(1, 2)) } }, 'ok'],
])('a game that breaks "%s" has its record, and the others go on', (law, parts, status) => {
  const { failures, failed, seats } = simulate(counter(parts), { games: 100 });
  expect([failures.length, failures[0].law, failed + seats[0].wins, seats[0].wins > 0]).toEqual([10, law, 100, true]);
  expect(verify(counter(parts), failures[0].record).status).toBe(status);
});

describe('the search bot', () => {
  test.each([0, 1])('loses no game of tic-tac-toe from seat %i, whatever the other seat plays', (seat) => {
    const seen = new Set();
    const winners = new Set();
    const playOn = (recording) => {
      const { state, next } = recording.match;
      if (seen.size === seen.add(JSON.stringify(state)).size) return;
      if (next.kind === 'over') return void winners.add(next.winners[0]);
      const moves =
        next.seat === seat
          ? [askBot(recording, 'search')]
          : next.legal.map((decision) => ({ seat: next.seat, decision }));
      for (const move of moves) playOn(unwrap(play(recording, move)).recording);
    };
    playOn(unwrap(begin(ticTacToe, { seed: '0' })).recording);
    expect(winners).toEqual(new Set([seat, undefined]));
  });

  test('moves from seat to seat in a simulation', () => {
    const { seats, positions } = simulate(ticTacToe, { games: 6, rotate: true, bots: { 0: 'search' } });
    expect([seats[1].wins, positions.map(({ wins }) => wins > 0)]).toEqual([0, [true, true]]);
  });

  test('does no better than chance at calling a die', () => {
    const calling = counter({
      initial: () => ({ right: null }),
      next: ({ right }) =>
        right === null
          ? { kind: 'choice', seat: 0, legal: [1, 2, 3, 4, 5, 6] }
          : { kind: 'over', winners: right ? [0] : [] },
      decide: (_state, call, { emit, draw }) => emit({ type: 'thrown', right: draw(1, 6) === call }),
      evolve: { thrown: (draft, { right }) => (draft.right = right) },
    });
    expect(distance(simulate(calling, { games: 400, bots: { 0: 'search' } }).seats[0], 400, 1 / 6)).toBeLessThan(3);
  });

  test('plays Kuhn poker from imagined states, so the other card changes nothing', () => {
    const choice = (draws) => askBot(unwrap(begin(kuhnPoker, { draws })).recording, 'search');
    expect(choice([1, 1])).toEqual(choice([1, 2]));
    expect(simulate(kuhnPoker, { games: 150, bots: { 0: 'search' } }).seats[0].interval[0]).toBeGreaterThan(0.5);
  });

  test('notices an imagined state that does not fit the view', () => {
    const game = { ...kuhnPoker, imagine: () => ({ cards: ['J', 'Q'], actions: [] }) };
    expect(() => askBot(unwrap(begin(game, { draws: [2, 2] })).recording, 'search')).toThrow(
      '"imagine" gave a state whose view',
    );
  });

  test('says why it cannot play a game with secrets and no imagine', () => {
    const { recording } = unwrap(begin(knights, { setup: fc.sample(knights.setups(fc), 1)[0] }));
    expect(() => askBot(recording, 'search')).toThrow('it has a "view", and no "imagine"');
  });
});

test('a rule that changes the setup fails here as it does in play', () => {
  const game = counter({ decide: (_state, by, { setup, emit }) => emit({ type: 'added', by: setup.deck.push(by) }) });
  expect(simulate(game, { games: 200, setup: { deck: [] } }).failed).toBe(200);
});

test('a bot that searches or simulates the same game leaves the one that it plays in alone', () => {
  const busy = (_view, legal) => legal[simulate(pig, { games: 1, setup: { goal: 5 } }).games - 1];
  for (const bot of ['search', busy]) {
    const games = [];
    simulate(pig, { setup: { goal: 12 }, games: 3, bots: { 0: bot }, keep: true, onGame: (game) => games.push(game) });
    expect(games.map(({ steps }) => steps)).toEqual(games.map(({ record }) => verify(pig, record).steps));
  }
});

test('event types of one length and first letter each get their own handler', () => {
  const game = counter({
    decide: (_state, _by, { emit }) => ['add', 'and'].forEach((type) => emit({ type })),
    evolve: { add: (draft) => (draft.total += 1), and: (draft) => (draft.total += 4) },
  });
  expect(simulate(game, { games: 2 }).meanSteps).toBe(1);
});
