import fc from 'fast-check';
import { askBot, begin, simulate, verify } from 'turnlog';
import { expect, test } from 'vitest';
import harbour from '../../../docs/examples/deck-builder.js';
import { counter } from '../../support/games.js';
import { playOut, replayAll, unwrap } from '../../support/play.js';

const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);

const meanOf = (numbers) => expect.closeTo(sum(numbers) / numbers.length, 9);

test('counts and metrics are those that the kept records give, also rotated and in pairs', () => {
  const options = {
    games: 24,
    setup: { players: 3, turns: 6, deck: ['siren', 'ingot', 'pearl', 'shell', 'raft', 'barter'] },
    bots: { 1: 'random', 2: 'money' },
    rotate: true,
    with: ['costs.siren=2'],
    count: ['gained.card', 'showed', 'got.points'],
  };
  const kept = [];
  const report = simulate(harbour, { ...options, keep: true, onGame: (game) => kept.push(game) });
  expect(simulate(harbour, options)).toEqual(report);
  const [games, variants] = [false, true].map((variant) =>
    kept
      .filter((game) => game.variant === variant)
      .map(({ record, rotation }) => {
        const steps = replayAll(harbour, record);
        const { state, outcome } = steps.at(-1);
        const leaks = harbour.metrics.leaks(state);
        const gained = steps.flatMap(({ events }) => events).filter(({ type }) => type === 'gained');
        return {
          gained,
          outcome,
          turns: state.turn / 3,
          leaks: leaks.map((_, player) => leaks[(player + rotation) % 3]),
        };
      }),
  );
  const times = ({ gained }, card) => gained.filter((event) => event.card === card).length;
  const cards = new Set(games.flatMap(({ gained }) => gained.map(({ card }) => card)));
  expect(new Set(report.counts['gained.card'].map(({ value }) => value))).toEqual(cards);
  for (const { value, perGame, winRate } of report.counts['gained.card']) {
    expect(perGame).toEqual(meanOf(games.map((game) => times(game, value))));
    const won = games.flatMap(({ gained, outcome }) =>
      [0, 1, 2]
        .filter((seat) => gained.some((event) => event.card === value && event.seat === seat))
        .map((seat) => Number(outcome.winners.includes(seat))),
    );
    expect(winRate).toBe(sum(won) / won.length);
  }
  for (const { value, difference } of report.paired.counts['gained.card'])
    expect(difference).toEqual(meanOf(games.map((game, at) => times(variants[at], value) - times(game, value))));
  expect(report.metrics.turns.mean).toEqual(meanOf(games.map(({ turns }) => turns)));
  for (const player of [0, 1, 2]) {
    expect(report.variant.metrics.leaks[player].mean).toEqual(meanOf(variants.map(({ leaks }) => leaks[player])));
    expect(report.paired.metrics.leaks[player].difference).toEqual(
      meanOf(games.map(({ leaks }, at) => variants[at].leaks[player] - leaks[player])),
    );
  }
});

test.each([
  [({ total }) => (total === 6 ? NaN : 1), 'gave NaN'],
  [({ total }) => (total === 6 ? '6' : 1), 'gave "6"'],
  [({ total }) => (total === 6 ? [1, 2] : [1]), 'gave [1,2]'],
  [(state) => (state.total === 6 ? state.no.such : 1), 'threw TypeError'],
  [(state) => (state.total === 6 ? state.total++ : 1), 'threw TypeError'],
])('a faulty metric is reported with its seed, and its game still counts (%#)', (size, cause) => {
  const game = counter({ metrics: { size } });
  const { failures, failed, seats, metrics } = simulate(game, { games: 30 });
  expect([failed, seats[0].wins, [metrics.size].flat()[0].mean]).toEqual([0, 30, 1]);
  expect(failures[0]).toMatchObject({
    law: 'Metrics are numbers',
    message: expect.stringContaining(`"size" ${cause}`),
  });
  expect(playOut(game, { seed: failures[0].seed }).recording.match.state.total).toBe(6);
  expect(verify(game, failures[0].record).law).toBe('Metrics are numbers');
});

test('of a field with very many values, the lowest are counted exactly', () => {
  fc.assert(
    fc.property(fc.integer({ min: 900, max: 9000 }), fc.integer({ min: 1, max: 150 }), (range, games) => {
      const game = counter({
        decide(_state, _by, { emit, draw }) {
          for (let at = 0; at < 3000 / games; at++) emit({ type: 'noted', value: draw(1, range) });
          emit({ type: 'added', by: 5 });
        },
        evolve: { ...counter().evolve, noted() {} },
      });
      const times = new Map();
      const onGame = ({ counts }) => {
        for (const [value, more] of Object.entries(counts['noted.value']))
          times.set(Number(value), (times.get(Number(value)) ?? 0) + more);
      };
      const { counts, countsCutShort } = simulate(game, { games, count: ['noted.value'], onGame });
      const lowest = [...times].sort(([a], [b]) => a - b).slice(0, 1000);
      expect(counts['noted.value'].map(({ value, perGame }) => [value, Math.round(perGame * games)])).toEqual(lowest);
      expect(countsCutShort).toEqual(times.size > 1000 ? ['noted.value'] : undefined);
    }),
    { numRuns: 12, examples: [[9000, 1]] },
  );
});

test('an unknown event is refused, and one that never comes counts as zero', () => {
  expect(() => simulate(harbour, { count: ['gaind.card'] })).toThrow('Did you mean gained?');
  expect(simulate(harbour, { games: 20, setup: { turns: 1 }, count: ['resigned'] }).counts).toEqual({
    resigned: [{ value: null, perGame: 0, interval: [0, expect.closeTo(0.59, 2)] }],
  });
});

test('a metric may have any name, and values that only look alike are counted apart', () => {
  const game = counter({
    decide(_state, _by, { emit }) {
      for (const value of [1, '1', '1', null, 'null', 'one', '"one"']) emit({ type: 'noted', value });
      emit({ type: 'added', by: 5 });
    },
    evolve: { ...counter().evolve, noted() {} },
    metrics: { ['__proto__']: () => 7, constructor: () => 8 },
  });
  const games = [];
  const report = simulate(game, { games: 2, withGame: game, count: ['noted.value'], onGame: (one) => games.push(one) });
  expect(Object.entries(report.metrics)).toMatchObject([
    ['__proto__', { mean: 7 }],
    ['constructor', { mean: 8 }],
  ]);
  expect(Object.keys(report.paired.metrics)).toEqual(['__proto__', 'constructor']);
  expect(games[0].counts['noted.value']).toEqual({ 1: 1, '"1"': 2, null: 1, '"null"': 1, one: 1, '"\\"one\\""': 1 });
});

/** Nobody ever wins. Each pick adds its number to the seat's score. */
const forScores = (seats) =>
  counter({
    seats: () => Array.from({ length: seats }, (_, seat) => ({ name: `${seat}` })),
    initial: () => ({ turn: 0, scores: Array(seats).fill(-1000) }),
    next: ({ turn, scores }) =>
      turn === 3 * seats
        ? { kind: 'over', winners: [], scores }
        : { kind: 'choice', seat: turn % seats, legal: [1, 9, 3] },
    decide: (_state, by, { seat, emit }) => emit({ type: 'added', seat, by }),
    evolve: { added: (draft, { seat, by }) => void (draft.turn++, (draft.scores[seat] += by)) },
  });

test.each([1, 2])('where nobody wins, the search bot plays for its score (%i seats)', (seats) => {
  expect(simulate(forScores(seats), { games: 5, bots: { 0: 'search:300' } }).seats[0].meanScore).toBe(27 - 1000);
});

test('search:N takes so many iterations, and refuses what is no such number', () => {
  let ends = 0;
  const game = counter({ next: (state) => ((ends += Number(state.total >= 5)), counter().next(state)) });
  const { recording } = unwrap(begin(game, { seed: 's' }));
  askBot(recording, 'search:3');
  const few = ends;
  askBot(recording, 'search:300');
  expect([few < 10, ends - few >= 300]).toEqual([true, true]);
  for (const name of ['search:0', 'search:', 'search:1e3'])
    expect(() => askBot(recording, name)).toThrow('whole number');
});
