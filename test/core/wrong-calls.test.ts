// What a program gets wrong in a call is refused by every public function, and never skipped.
import * as turnlog from 'turnlog';
import { assertLaws, assertReplays, given } from 'turnlog/testing';
import { describe, expect, test } from 'vitest';
import { counter, sealedBids } from '../support/games.js';
import { playOut } from '../support/play.js';

const { begin, check, diff, diffAll, explore, load, migrate, play, replay, save, simulate, start, step } = turnlog;
const { ProblemError, undo, unwrap, verify } = turnlog;

const game = counter();
const text = save(playOut(game, { seed: '1' }).recording);
const { recording } = unwrap(begin(game, { seed: '1' }));
const move = { seat: 0, decision: 1 };

/** Each function that takes a game and options, with one option misspelt, and what was meant. */
const CALLS = [
  ['start', (rules, options) => unwrap(start(rules, options)), 'sead', 'seed'],
  ['begin', (rules, options) => unwrap(begin(rules, options)), 'maxStep', 'maxSteps'],
  ['load', (rules, options) => unwrap(load(rules, text, options)), 'To', 'to'],
  ['replay', (rules, options) => [...replay(rules, text, options)].map(unwrap), 'Seat', 'seat'],
  ['verify', (rules, options) => verify(rules, text, options), 'files', 'file'],
  ['migrate', (rules, options) => migrate(rules, text, options), 'fromnow', 'fromNow'],
  ['check', (rules, options) => check(rules, { runs: 1, ...options }), 'run', 'runs'],
  ['explore', (rules, options) => explore(rules, options), 'dept', 'depth'],
  ['simulate', (rules, options) => simulate(rules, { games: 1, ...options }), 'game', 'games'],
  ['diff of two', (rules, options) => diff(rules, text, text, options), 'ignored', 'ignore'],
  ['diff of a variant', (rules, options) => diff(rules, text, { withGame: game, ...options }), 'bot', 'bots'],
  ['diffAll', (rules, options) => diffAll(rules, { text }, { withGame: game, ...options }), 'bot', 'bots'],
  ['assertLaws', (rules, options) => assertLaws(rules, { runs: 1, ...options }), 'Seed', 'seed'],
  ['given', (rules, options) => given(rules, options).when(), 'draw', 'draws'],
];

describe('an unknown option', () => {
  test.each([
    ...CALLS,
    ['play', (_, options) => unwrap(play(recording, move, options)), 'draw', 'draws'],
    ['undo', (_, options) => unwrap(undo(unwrap(play(recording, move)).recording, 0, options)), 'undo', 'undos'],
  ])('is refused by %s, which names the nearest', (_name, call, typed, meant) => {
    expect(() => call(game, {})).not.toThrow();
    expect(() => call(game, { [typed]: 1 })).toThrow(ProblemError);
    expect(() => call(game, { [typed]: undefined })).toThrow(
      `unknown option "${String(typed)}". Did you mean ${String(meant)}?`,
    );
  });

  test('is refused in a move too', () => {
    const late = { ...move, Step: 9 };
    for (const result of [play(recording, late), step(game, recording.match, late)])
      expect(() => unwrap(result)).toThrow('unknown key of a move "Step". Did you mean step?');
  });
});

test.each([[{ seat: undefined }], [{ Seat: 1 }], [1], [null], [[1]]])('a replay for %j tells nothing', (options) => {
  const secret = save(playOut(sealedBids, { seed: '1', setup: { deck: [1, 2, 3] } }).recording);
  expect([...replay(sealedBids, secret, options)].map(({ _tag }) => _tag)).toEqual(['Left']);
});

describe('a game that is no plain object', () => {
  const instance = Object.assign(new (class Counter {})(), game);
  const CAUSE = 'it is an instance of a class, or inherits its parts';

  test.each([
    ...CALLS,
    ['step', (rules) => unwrap(step(rules, recording.match, move))],
    ['assertReplays', (rules) => assertReplays(rules, text)],
    ['check, as the other rules', (against) => check(game, { runs: 1, against })],
    ['simulate, as the other rules', (withGame) => simulate(game, { games: 1, withGame })],
    ['diff, as the other rules', (withGame) => diff(game, text, { withGame })],
  ])('is refused by %s', (_name, call) => {
    for (const rules of [instance, Object.create(game), { ...game, version: 2, previous: [instance] }])
      expect(() => call(rules, {})).toThrow(CAUSE);
  });

  test('is not one that has no prototype, as the exports of a module have none', () => {
    expect(verify(Object.assign(Object.create(null), game), text).status).toBe('ok');
  });
});
