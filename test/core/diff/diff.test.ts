import fc from 'fast-check';
import { diff, diffAll, save } from 'turnlog';
import monopoly, { example } from 'turnlog/games/monopoly';
import { describe, expect, test } from 'vitest';
import pig from '../../../docs/examples/pig.js';
import { counter } from '../../support/games.js';
import { jsonLines, playOut, projectFile, toText } from '../../support/play.js';

const recordOf = (game, options) => save(playOut(game, options).recording);
const byHand = (header, ...decisions) =>
  toText([{ turnlog: 1, version: 1, ...header }, ...decisions.map((decision) => ({ decision }))]);
const pigGame = (draws, decisions, setup = {}) => byHand({ game: 'pig', setup }, ...decisions) + toText([{ draws }]);
const rolls = ['roll', 'roll', 'hold'];

describe('causes', () => {
  test.each([
    ['decision', 2, pigGame([3, 4], ['roll', 'hold', 'roll'])],
    ['decision', 2, pigGame([3, 4], ['roll', 'fly'])],
    ['chance', 2, pigGame([3, 5], rolls)],
    ['setup', 3, pigGame([3, 4], rolls, { goal: 7 })],
    ['length', 3, pigGame([3, 4], ['roll', 'roll'])],
  ])('%s at step %i', (cause, step, other) => {
    expect(diff(pig, pigGame([3, 4], rolls), other)).toMatchObject({ same: false, first: { step, cause } });
  });

  test('rules, where only evolve has changed, at the step where it first acts', () => {
    const withGame = { ...pig, evolve: { ...pig.evolve, held: pig.evolve.busted } };
    expect(diff(pig, pigGame([3, 4], rolls), { withGame }).first).toMatchObject({
      step: 3,
      cause: 'rules',
      state: [{ path: 'scores.0', a: 7, b: 0 }],
    });
  });

  test('a part of the state that only the new rules have is no difference', () => {
    const withGame = { ...pig, initial: (setup) => ({ ...pig.initial(setup), extra: 0 }) };
    expect(diff(pig, pigGame([3, 4], rolls), { withGame }).same).toBe(true);
  });

  test('games with equal steps are the same, and their setups are still compared', () => {
    expect(diff(pig, pigGame([3, 4], rolls), pigGame([3, 4, 5], rolls, { goal: 50 }))).toMatchObject({
      same: true,
      first: null,
      setup: [{ path: 'goal', a: 100, b: 50 }],
    });
  });
});

describe('properties', () => {
  const games = fc.record({
    setup: monopoly.setups(fc),
    seed: fc.constantFrom('a', 'b'),
    maxSteps: fc.integer({ min: 0, max: 150 }),
  });
  const pairs = fc
    .tuple(games, games, fc.nat(3))
    .map(([one, other, kind]) => [
      one,
      [
        other,
        { ...one, seed: other.seed },
        { ...one, maxSteps: other.maxSteps },
        { ...one, setup: { ...one.setup, players: other.setup.players } },
      ][kind],
    ]);

  test('a game never differs from itself, its event log, or itself under the same rules', () => {
    fc.assert(
      fc.property(games, (options) => {
        const { recording, steps } = playOut(monopoly, options);
        fc.pre(steps.length > 0);
        const text = save(recording);
        expect(
          [
            diff(monopoly, text, text),
            diff(monopoly, toText(steps), text),
            diff(monopoly, text, { withGame: monopoly }),
          ].map(({ same }) => same),
        ).toEqual([true, true, true]);
      }),
    );
  });

  test('the step named is the first at which the event logs differ, from either side', () => {
    fc.assert(
      fc.property(pairs, (options) => {
        const [a, b] = options.map((one) => playOut(monopoly, one));
        const index = (a.steps.length > b.steps.length ? a : b).steps.findIndex(
          (_, at) => JSON.stringify(a.steps[at]) !== JSON.stringify(b.steps[at]),
        );
        const [forth, back] = [
          [a, b],
          [b, a],
        ].map(([one, other]) => diff(monopoly, save(one.recording), save(other.recording)).first);
        expect([forth?.step, back?.step, back?.cause]).toEqual([
          index + 1 || undefined,
          index + 1 || undefined,
          forth?.cause,
        ]);
      }),
    );
  });
});

describe('over 200 recorded games', () => {
  // Thin purses, so that some who owe rent have no more than the old one.
  const setup = {
    ...example,
    tiles: example.tiles.map((tile) =>
      tile.kind === 'tax' ? { ...tile, tax: 90 } : tile.kind === 'ownable' ? { ...tile, rent: 120 } : tile,
    ),
    players: example.players.map((player) => ({ ...player, money: 400 })),
  };
  const games = Array.from({ length: 200 }, (_, seed) => playOut(monopoly, { setup, seed: String(seed) }));
  const records = Object.fromEntries(games.map(({ recording }, seed) => [seed, save(recording)]));
  const rentOnD = ({ events: [, moved, paid] }) => moved?.tile === 3 && paid.type === 'paidRent' && paid;

  test('a rent raised by 1 shows exactly where somebody with more than the old rent paid it', () => {
    const expected = games.map(({ steps }) => steps.find((step) => rentOnD(step).balance > 0)?.step);
    const { records: effects, groups, counts } = diffAll(monopoly, records, { with: ['tiles.3.rent=121'] });
    expect(effects.map(({ step }) => step)).toEqual(expected);
    expect(groups).toMatchObject([{ event: 'paidRent', field: 'amount', games: 200 - counts.identical }]);
    expect(games.filter(({ steps }, index) => !expected[index] && steps.some(rentOnD)).length).toBeGreaterThan(0);
  });

  test('a wrong variant is not blamed on the record', () => {
    const both = { good: Object.values(records)[0]!, bad: 'x' };
    for (const [variant, cause] of [
      [{ with: ['tiles.3.rnet=1'] }, 'rnet'],
      [{ with: ['tiles.3.rent=-1'] }, 'whole number'],
      [{}, 'a variant needs'],
    ] as const) {
      expect(diffAll(monopoly, both, variant)).toMatchObject({
        counts: { identical: 0, sameOutcome: 0, otherOutcome: 0, stuck: 0 },
        records: [{ status: 'badVariant', message: expect.stringContaining(cause) }, { status: 'unreadable' }],
      });
    }
  });

  test("a changed luck tile changes nobody's dice", () => {
    const lucky = { ...setup, tiles: setup.tiles.with(8, { ...setup.tiles[8], chance: 100 }) };
    const dice = ({ steps }, seat) =>
      steps
        .flatMap(({ events: [first] }) => (first.type === 'rolled' && first.seat === seat ? first.value : []))
        .join('');
    for (const [seed, game] of games.entries()) {
      const other = playOut(monopoly, { setup: lucky, seed: String(seed) });
      for (const seat of setup.players.keys()) {
        const [short, long] = [dice(game, seat), dice(other, seat)].sort((a, b) => a.length - b.length);
        expect(long.slice(0, short.length)).toBe(short);
      }
    }
    expect(diffAll(monopoly, records, { with: ['tiles.8.chance=100'] }).groups.map(({ event }) => event)).toEqual([
      'unlucky',
    ]);
  });
});

describe('event logs', () => {
  const { recording, steps } = playOut(pig, { seed: 's' });
  const text = save(recording);

  test('one inserted event is one difference, however far the next one is', () => {
    const more = steps.map((step) =>
      [3, 50].includes(step.step) ? { ...step, events: [{ type: 'cheered' }, ...step.events] } : step,
    );
    const { first, hunks } = diff(pig, text, toText(more), { context: 0 });
    expect(first).toMatchObject({ step: 3, cause: null, event: 'cheered', state: null });
    expect(hunks.map((rows) => rows.filter(({ same }) => !same))).toEqual(
      [3, 50].map((step) => [{ same: false, a: null, b: { step, event: { type: 'cheered' } } }]),
    );
  });

  test('differing draws mean chance', () => {
    expect(diff(pig, text, toText(steps.with(0, { ...steps[0], draws: [99] }))).first.cause).toBe('chance');
  });

  test("another program's log is compared in what it has", () => {
    const theirs = toText(
      steps.map(({ events }) => ({
        events: events.filter(({ type }) => type !== 'busted').map(({ points: _points, ...event }) => event),
      })),
    );
    expect(diff(pig, text, theirs).same).toBe(false);
    expect(diff(pig, text, theirs, { ignore: ['busted', 'held.points'] })).toMatchObject({
      same: true,
      outcomeChanged: null,
      setup: null,
    });
  });

  test('a bare list of events is cut into the steps of the record', () => {
    const events = projectFile('test/cases/monopoly/game.events.jsonl');
    const ignore = [
      'turnEnded',
      'offered',
      ...['taxed', 'gained', 'lucky', 'bought', 'paidRent'].map((type) => `${type}.balance`),
    ];
    const record = projectFile('logs/monopoly/scripted.jsonl');
    expect(diff(monopoly, events, record, { ignore }).same).toBe(true);
    expect(diff(monopoly, record, events.replace('"amount":100', '"amount":99'), { ignore }).first).toMatchObject({
      step: 3,
      event: 'gained',
      field: 'amount',
    });
  });

  test('NaN against null is a difference, not a hang', () => {
    const emitting = (extra) => counter({ decide: (_state, by, { emit }) => emit({ type: 'added', by, extra }) });
    expect(
      diff(emitting(NaN), byHand({ game: 'counter', seed: 's' }, 1), { withGame: emitting(null) }).first.field,
    ).toBe('extra');
  });

  test('a log with a step missing is refused', () => {
    expect(() => diff(pig, text, toText(steps.toSpliced(1, 1)))).toThrow('line 2: this must be step 2');
  });
});

describe('variants', () => {
  const short = recordOf(pig, { seed: 's', setup: { goal: 20 } });

  test('decisions that run out are stuck, unless bots go on; those left over are not', () => {
    expect(diff(pig, short, { with: ['goal=200'] })).toMatchObject({
      first: { cause: 'setup' },
      outcomeChanged: true,
      ends: { b: { status: 'stuck' } },
    });
    expect(diff(pig, short, { with: ['goal=200'], auto: true }).ends.b.status).toBe('finished');
    expect(diff(pig, recordOf(pig, { seed: 's' }), { with: ['goal=1'] }).ends.b.status).toBe('finished');
  });

  test('text stays text', () => {
    expect(diff(pig, short, { with: ['names.0=7'] }).setup).toEqual([{ path: 'names.0', a: 'Ann', b: '7' }]);
  });

  test.each([
    ['tiles.3.rnet=1', 'the setup has no "tiles.3.rnet". The nearest is tiles.3.rent.'],
    ['tile.99.tax=1', 'The nearest is tiles.13.tax.'],
    ['tiles.length=1', 'the setup has no "tiles.length"'],
    ['tiles.1.tax=lots', 'setup.tiles.1.tax: must be a whole number'],
    ['tiles.1.tax=-1', 'setup.tiles.1.tax: must be a whole number'],
    ['__proto__.polluted=1', '"__proto__" is never part of a setup.'],
    ['constructor.prototype.polluted=1', 'the setup has no'],
    ['tiles', 'must be PATH=VALUE'],
  ])('%s is refused', (change, message) => {
    expect(() => diff(monopoly, projectFile('logs/monopoly/example.jsonl'), { with: [change] })).toThrow(message);
  });

  test('with no schema, a value must keep its type', () => {
    const text = byHand({ game: 'counter', seed: 's', setup: { goal: 5 } });
    expect(() => diff(counter(), text, { with: ['goal=five'] })).toThrow('setup.goal: must be a number, not "five".');
    expect(jsonLines(text)[0].setup).toEqual({ goal: 5 });
  });
});
