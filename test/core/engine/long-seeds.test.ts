import { createCipheriv, createHmac } from 'node:crypto';
import { askBot, begin, diff, load, migrate, play, replay, save, simulate, verify } from 'turnlog';
import { expect, test } from 'vitest';
import { counter } from '../../support/games.js';
import { jsonLines, playOut, problemOf, replayAll, toText, unwrap } from '../../support/play.js';

const LONG = '3f2b8c1e-9d4a-4e7b-a6c5-Kovács🎲';
const TOP = 2 ** 32 - 1;

/** The manual's recipe, on Node's own HMAC and ChaCha20. Its IV is the counter and then the nonce. */
function wordsOf(seed, message, count, step = 0) {
  const iv = Buffer.alloc(16);
  iv.writeUInt32LE(step, 4);
  const key = createHmac('sha256', seed).update(message).digest();
  const bytes = createCipheriv('chacha20', key, iv).update(Buffer.alloc(4 * count));
  return Array.from({ length: count }, (_, word) => bytes.readUInt32LE(4 * word));
}

/** Five steps, each of which draws `each` times. */
const drawing = (each, min = 0, max = TOP, parts = {}) =>
  counter({
    decide(_state, _decision, { emit, draw }) {
      for (let drawn = 0; drawn < each; drawn++) draw(min, max, 'déck');
      emit({ type: 'added', by: 1 });
    },
    ...parts,
  });

const drawsOf = (game, seed) => playOut(game, { seed }).steps.flatMap(({ draws }) => draws);

test('a long seed agrees with node:crypto on 10,005 draws, over steps that end inside a block', () => {
  expect(drawsOf(drawing(2001), LONG)).toEqual(wordsOf(LONG, 'draws:déck', 10_005));
});

test('its words are cut to a range by buckets, and what is left over is drawn again', () => {
  const size = 2 ** 30 + 7;
  const kept = wordsOf(LONG, 'draws:déck', 1000)
    .map((word) => Math.floor(word / Math.floor(2 ** 32 / size)))
    .filter((offset) => offset < size);
  expect(drawsOf(drawing(100, 5, 4 + size), LONG)).toEqual(kept.slice(0, 500).map((offset) => 5 + offset));
});

test.each([
  ['123456789012345', 1],
  ['123456789012345/67890', 1],
  ['🎲'.repeat(15), 1],
  ['1234567890123456', 3],
  ['1234567890123456/7', 3],
])('a new game with the seed %s has format %i', (seed, format) => {
  const [header] = jsonLines(unwrap(begin(counter(), { seed })).append);
  expect([header.turnlog, header.chance]).toEqual([format, format === 3 ? 'chacha20' : undefined]);
});

/** The same decisions, written by hand in format 1. */
const OLD = toText([{ turnlog: 1, game: 'counter', version: 1, seed: LONG }, { decision: 1 }, { decision: 1 }]);

test("a bot's draws come from the same recipe, in an older record too", () => {
  for (const recording of [playOut(drawing(1), { seed: LONG, maxSteps: 2 }).recording, unwrap(load(drawing(1), OLD))]) {
    const drawn = [];
    askBot(recording, (_view, legal, { draw }) => (drawn.push(draw(0, TOP), draw(0, TOP)), legal[0]));
    expect(drawn).toEqual(wordsOf(LONG, 'bot:0', 2, 3));
  }
});

test('"chance" is read only in format 3, where it is part of the chain', () => {
  const game = drawing(1);
  const drawsIn = (text) => replayAll(game, text).flatMap(({ draws }) => draws);
  expect(drawsIn(OLD.replace('1,', '1,"chance":"chacha20",'))).toEqual(drawsIn(OLD));
  expect(drawsIn(OLD.replace('1,', '3,"chance":"chacha20",'))).toEqual(wordsOf(LONG, 'draws:déck', 2));
  expect(problemOf(replay(game, OLD.replace('1,', '3,"chance":"other",')).next().value)).toMatchObject({ line: 1 });
  const noDraws = save(playOut(counter(), { seed: LONG }).recording);
  expect(verify(counter(), noDraws.replace('"chance":"chacha20",', ''))).toMatchObject({ status: 'diverged', step: 0 });
});

test('two generators on one seed are other chance', () => {
  expect(diff(drawing(1), OLD, OLD.replace('1,', '3,"chance":"chacha20",')).first.cause).toBe('chance');
});

test.each([
  ['an older record', OLD, [1, 2]],
  ['a new record', OLD.replace('1,', '3,"chance":"chacha20",'), [3, 3]],
])('variants and migrations of %s keep its generator', (_name, text, formats) => {
  const newer = drawing(1, 0, TOP, { version: 2, previous: [drawing(1)] });
  const draws = (record) => replayAll(newer, record).map((step) => step.draws);
  const migrated = [false, true].map((fromNow) => migrate(newer, text, { fromNow }).text);
  expect(migrated.map((record) => jsonLines(record)[0].turnlog)).toEqual(formats);
  expect(migrated.map(draws)).toEqual([draws(text), draws(text)]);
  expect(diff(drawing(1), text, { withGame: newer }).same).toBe(true);
  const next = (record) => unwrap(play(unwrap(load(newer, record)), { seat: 0, decision: 1 })).steps[0].draws;
  expect(migrated.map(next)).toEqual([next(text), next(text)]);
});

test('a simulation with a long seed plays the games that play does', () => {
  const game = counter({ decide: (_state, by, { emit, draw }) => emit({ type: 'added', by: by * draw(0, 1) }) });
  const games = [];
  simulate(game, { seed: LONG, games: 20, onGame: (one) => games.push(one) });
  expect(games.map(({ steps }) => steps)).toEqual(games.map(({ seed }) => playOut(game, { seed }).steps.length));
});
