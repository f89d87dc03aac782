import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { simulate } from 'turnlog';
import { describe, expect, test } from 'vitest';
import { meanOf, reachOf, tango, wilson } from '../../../packages/core/src/tools/simulate/statistics.js';
import { addNumber, addSum, zeros } from '../../../packages/core/src/tools/simulate/sum.js';

const LEAST_COVERAGE = 0.93;
const holds = ([low, high], truth) => low <= truth && truth <= high;
const upTo = (last) => Array.from({ length: last + 1 }, (_, at) => at);
const total = (numbers) => numbers.reduce((all, one) => all + one, 0);
const choose = (n, k) => (k === 0 ? 1 : (n / k) * choose(n - 1, k - 1));
const chanceOf = (times, games, rate) => choose(games, times) * rate ** times * (1 - rate) ** (games - times);

function sumOf(numbers) {
  const sum = zeros();
  for (const number of numbers) addNumber(sum, number);
  return sum;
}

const meanWithInterval = (numbers) => meanOf(sumOf(numbers), reachOf([sumOf(numbers)], 1));
const pairs = (gained, lost, games) =>
  sumOf([...Array(gained).fill(1), ...Array(lost).fill(-1), ...Array(games - gained - lost).fill(0)]);

/** Any rate, with many that are near 0 or 1. */
const rates = fc
  .tuple(fc.integer({ min: 1, max: 999 }), fc.constantFrom(1e3, 1e4, 1e5), fc.boolean())
  .map(([times, among, isNearOne]) => (isNearOne ? 1 - times / among : times / among));

test('sums give the mean and the spread however the games are cut into batches, and however large the numbers', () => {
  const numbers = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 1 });
  fc.assert(
    fc.property(numbers, fc.nat(10), fc.constantFrom(0, 1e9), (small, cut, base) => {
      const all = small.map((number) => base + number);
      const sum = sumOf(all.slice(0, cut));
      addSum(sum, sumOf(all.slice(cut)));
      const squares = total(small.map((number) => (number - total(small) / small.length) ** 2));
      const [least, most] = [Math.min(...all), Math.max(...all)];
      expect(sum).toEqual({ games: all.length, total: total(all), squares: expect.closeTo(squares, 3), least, most });
    }),
  );
});

test('the intervals are the published ones', () => {
  // Newcombe, Statistics in Medicine 17 (1998), 857–872, table II, method 4.
  expect([wilson(81, 263), wilson(0, 20)].flat()).toEqual(
    [0.2535, 0.3682, 0, 0.2005].map((end) => expect.closeTo(end, 4)),
  );
  // With no game beyond those that were played, what remains is Student's t.
  const quantileAt = (games) => meanOf({ ...zeros(games), squares: games * (games + 1) }, 0).interval[1];
  expect([2, 6, 10, 120].map(quantileAt)).toEqual([4.303, 2.447, 2.228, 1.98].map((t) => expect.closeTo(t, 3)));
});

test('in many games, an interval is hardly wider than the normal one', () => {
  const halfWidth = ([low, high]) => (high - low) / 2;
  const coins = upTo(9999).map((at) => at % 2);
  expect(halfWidth(meanWithInterval(coins).interval) / (1.96 * 0.005)).toBeCloseTo(1, 1);
  expect(halfWidth(tango(pairs(1500, 1000, 10_000))) / (1.96 * Math.sqrt(0.2475 / 10_000))).toBeCloseTo(1, 1);
});

describe('summed over all that can happen, an interval holds the truth 93 times in 100 or more', () => {
  test.each([
    ['wins', wilson],
    [
      'the mean of what comes once or never',
      (times, games) => meanWithInterval(upTo(games - 1).map((at) => Number(at < times))).interval,
    ],
  ])('%s', (_, intervalOf) => {
    fc.assert(
      fc.property(fc.integer({ min: 10, max: 120 }), rates, (games, rate) => {
        const held = upTo(games).filter((times) => holds(intervalOf(times, games), rate));
        expect(total(held.map((times) => chanceOf(times, games, rate)))).toBeGreaterThan(LEAST_COVERAGE);
      }),
      { numRuns: 300, examples: [[10, 0.017]] },
    );
  });

  test('a change in wins', () => {
    fc.assert(
      fc.property(fc.integer({ min: 10, max: 30 }), rates, rates, (games, changeRate, shareOfGains) => {
        const truth = changeRate * (2 * shareOfGains - 1);
        const chances = upTo(games).flatMap((changed) =>
          upTo(changed)
            .filter((gained) => holds(tango(pairs(gained, changed - gained, games)), truth))
            .map((gained) => chanceOf(changed, games, changeRate) * chanceOf(gained, changed, shareOfGains)),
        );
        expect(total(chances)).toBeGreaterThan(LEAST_COVERAGE);
      }),
      { numRuns: 200, examples: [[10, 0.999, 0.99]] },
    );
  });
});

test.each([
  ['a die', 3.5, (random) => 1 + Math.floor(6 * random())],
  ['a long tail', 1, (random) => -Math.log(random())],
  ['a rare loss or gain', -0.1, (random) => Number(random() < 0.05) - Number(random() < 0.15)],
  ['a rare event that comes up to three times', 0.2, (random) => (random() < 0.1 ? 1 + Math.floor(3 * random()) : 0)],
])('the mean of %s is held 93 times in 100 or more', (name, truth, next) => {
  const random = seedrandom(name);
  for (const games of [10, 20, 50, 200]) {
    const held = upTo(1999).filter(() =>
      holds(meanWithInterval(upTo(games - 1).map(() => next(random))).interval, truth),
    );
    expect(held.length / 2000).toBeGreaterThan(LEAST_COVERAGE);
  }
});

/** Four seats win or lose together. All of them help in every game, and in a game that is won they cheer, which takes a step. */
const team = {
  name: 'team',
  version: 1,
  inPlace: true,
  seats: () => ['Ann', 'Bob', 'Cyd', 'Dee'].map((name) => ({ name })),
  initial: () => ({ luck: null, cheered: false }),
  next({ luck, cheered }, { percent }) {
    if (luck === null || (luck < percent && !cheered)) return { kind: 'auto' };
    return { kind: 'over', winners: cheered ? [0, 1, 2, 3] : [] };
  },
  decide() {},
  advance({ luck }, { emit, draw }) {
    if (luck === null) emit({ type: 'tried', luck: draw(0, 99) });
    for (const seat of [0, 1, 2, 3]) emit({ type: luck === null ? 'helped' : 'cheered', seat });
  },
  evolve: {
    tried: (draft, { luck }) => void (draft.luck = luck),
    helped() {},
    cheered: (draft) => void (draft.cheered = true),
  },
  metrics: { large: ({ luck }) => 1e9 + (luck % 2), won: ({ cheered }) => Number(cheered) },
};

test("every interval of a team's report holds the truth 93 times in 100 or more, also for a rare change", () => {
  const RUNS = 200;
  const cases = [
    fc.integer({ min: 10, max: 40 }),
    fc.integer({ min: 1, max: 90 }),
    fc.integer({ min: 1, max: 9 }),
  ] as const;
  fc.assert(
    fc.property(...cases, (games, percent, more) => {
      const [rate, change] = [percent / 100, more / 100];
      const options = { games, setup: { percent }, with: [`percent=${percent + more}`], count: ['helped', 'cheered'] };
      const runs = upTo(RUNS - 1).map((seed) => {
        const { seats, metrics, counts, paired } = simulate(team, { ...options, seed: `${seed}` });
        return {
          wins: holds(seats[0].interval, rate),
          largeMetric: holds(metrics.large.interval, 1e9 + 0.5),
          count: holds(counts.cheered[0].interval, 4 * rate),
          winsWithEvent: holds(counts.helped[0].winRateInterval, rate),
          changeInWins: holds(paired.seats[0].interval, change),
          changeInSteps: holds(paired.steps.interval, change),
          changeInMetric: holds(paired.metrics.won.interval, change),
          changeInCount: holds(paired.counts.cheered[0].interval, 4 * change),
        };
      });
      const coverageOf = (kind) => runs.filter((run) => run[kind]).length / RUNS;
      expect(Object.keys(runs[0]).filter((kind) => coverageOf(kind) < LEAST_COVERAGE)).toEqual([]);
    }),
    {
      numRuns: 5,
      seed: 1,
      examples: [
        [10, 50, 1],
        [10, 10, 9],
        [50, 50, 1],
      ],
      endOnFailure: true,
    },
  );
});
