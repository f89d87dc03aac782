// The tools against each other, and against brute force, on random games. The tests and the benchmarks both use these.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import {
  askBot,
  begin,
  diff,
  explore,
  load,
  play,
  save,
  simulate,
  unwrap,
  verify,
} from '../../packages/core/src/index.ts';
import { openText } from '../../packages/core/src/replay/open-record.ts';
import { Timeline } from '../../packages/core/src/replay/timeline.ts';
import { bruteForce, followByHand, gameOf, recipes, SETUP } from './random-games.js';

/** Lets the bots play on. Gives the record, the last match that was reached, and whether the game failed. */
function playOn(from, maxSteps = Infinity) {
  let recording = from;
  while (recording.match.next.kind !== 'over' && recording.match.step < maxSteps) {
    let move;
    try {
      move = recording.match.next.kind === 'auto' ? undefined : askBot(recording);
    } catch {
      return { text: save(recording), match: recording.match, failed: true };
    }
    const played = play(recording, move, { maxSteps: recording.match.step + 1 });
    if (played._tag === 'Left') return { text: played.left.record, match: recording.match, failed: true };
    ({ recording } = played.right);
  }
  return { text: save(recording), match: recording.match, failed: false };
}

const played = (recipe, chance, maxSteps) =>
  playOn(unwrap(begin(gameOf(recipe), { setup: SETUP, ...chance, maxSteps: 0 })).recording, maxSteps);

const seeds = fc.nat(1000).map(String);
const stops = fc.oneof(fc.constant(Infinity), fc.nat(8));
const scripts = fc.record({ bits: fc.nat(3), stop: stops, bot: fc.constantFrom('random', 'greedy') });

/** Each is a fast-check property of a random game. */
export const CROSS_CHECKS = {
  'diff says "same" exactly when the event logs are equal and both games were followed to their ends': fc.property(
    recipes,
    scripts,
    fc.option(scripts, { freq: 3 }),
    fc.constantFrom(undefined, undefined, 'a', 'b'),
    fc.constantFrom(0, 0, 0, 1),
    (recipe, one, other, banned, fewerTurns) => {
      const [a, b] = [one, other ?? one].map(({ bits, stop, bot }) => {
        const draws = Array.from({ length: 12 }, (_, at) => 1 + (((bits >> (at % 2)) & 1) % recipe.die));
        return played({ ...recipe, bot }, { draws }, stop).text;
      });
      const today = () => gameOf({ ...recipe, turns: Math.max(1, recipe.turns - fewerTurns) }, banned);
      const [first, second] = [a, b].map((text) => followByHand(today(), text));
      assert.equal(
        diff(today(), a, b).same,
        first.followed && second.followed && isDeepStrictEqual(first.log, second.log),
      );
    },
  ),

  'explore counts what a plain recursion counts, and finds a broken law exactly when that does': fc.property(
    recipes,
    (recipe) => {
      const report = explore(gameOf(recipe), { setup: SETUP });
      assert.equal(report.complete, true);
      assert.deepEqual(
        {
          pathsByDepth: report.failures[0]?.steps === 0 ? [] : report.pathsByDepth,
          outcomes: Object.fromEntries(report.outcomes.map(({ winners, games }) => [winners, games])),
          broken: Object.fromEntries(report.failures.map(({ law, steps }) => [law, steps])),
        },
        bruteForce(gameOf(recipe), recipe.die),
      );
    },
  ),

  'whatever play saved, verify, load, resuming and the viewer open': fc.property(
    recipes,
    seeds,
    stops,
    (recipe, seed, stop) => {
      const { text, match, failed } = played(recipe, { seed }, stop);
      const hasFailure = text.includes('"failed"');
      assert.equal(verify(gameOf(recipe), text).status, hasFailure ? 'failed' : 'ok');
      const loaded = unwrap(load(gameOf(recipe), text, hasFailure ? { to: match.step } : {}));
      assert.deepEqual(loaded.match.state, match.state);
      assert.deepEqual(new Timeline(openText(gameOf(recipe), text)).matchAt(match.step).state, match.state);
      if (failed) return;
      const [resumed, straight] = [playOn(loaded), played(recipe, { seed })];
      assert.deepEqual([resumed.match.state, resumed.failed], [straight.match.state, straight.failed]);
      assert.equal(verify(gameOf(recipe), resumed.text).status, verify(gameOf(recipe), straight.text).status);
    },
  ),

  'simulate gives what play gives for each seed': fc.property(recipes, seeds, (recipe, seed) => {
    const games = [];
    simulate(gameOf(recipe), { setup: SETUP, seed, games: 6, onGame: (game) => games.push(game) });
    for (const game of games) {
      const { match, failed } = played(recipe, { seed: game.seed });
      const { winners = [], scores } = failed ? {} : match.next;
      assert.deepEqual(
        [game.status, game.steps, game.winners, game.scores],
        [failed ? 'failed' : 'finished', match.step + Number(failed), winners, scores],
      );
    }
  }),
};

/** The smallest game on which a cross-check fails, as a message. Nothing, if it holds for so many games. */
export function disagreement(property, numRuns, seed) {
  return fc.defaultReportMessage(fc.check(property, { numRuns, seed, includeErrorInReport: true }));
}
