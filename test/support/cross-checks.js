// The tools against each other, and against brute force, on random games. The tests and the benchmarks both use these.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import {
  askBot,
  begin,
  check,
  diff,
  explore,
  load,
  play,
  save,
  simulate,
  undo,
  unwrap,
  verify,
  viewFor,
} from '../../packages/core/src/index.ts';
import { openText } from '../../packages/core/src/replay/open-record.ts';
import { Timeline } from '../../packages/core/src/replay/timeline.ts';
import { bruteForce, followByHand, gameOf, marketOf, marketRecipes, recipes, SETUP } from './random-games.js';

/** Lets the bots play on. Gives the record, the last match that was reached, and whether the game failed. */
function playOn(from, maxSteps = Infinity) {
  let recording = from;
  while (recording.match.next.kind !== 'over' && recording.match.step < maxSteps) {
    let move;
    try {
      move = recording.match.next.kind === 'auto' ? undefined : askBot(recording);
    } catch (error) {
      return { text: save(recording), match: recording.match, failed: error.cause?.kind !== 'noneAllowed' };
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

/** What a client does. It decides on the view of so many changes `ago`, and may send that move again later. */
const acts = fc.record({
  does: fc.constantFrom('move', 'move', 'move', 'move', 'move', 'move', 'resend', 'resend', 'reload', 'reload', 'undo'),
  seat: fc.nat(2),
  decision: fc.constantFrom('a', 'a', 'b', 0, 1, 2),
  ago: fc.constantFrom(0, 0, 1, 1, 2, 3),
  saysUndos: fc.constantFrom(true, true, false),
});

/** The topics of a seat's choices that allow a decision after this step of a market, with no engine. */
function topicsAllowing(game, step, { seat, decision }) {
  const state = { round: step };
  const { choices = [], optional = [] } = game.next(state);
  const allows = ({ legal, forms }) =>
    legal.includes(decision) || (decision <= forms[0].max && !game.whyNot(state, decision));
  return [...choices, ...optional]
    .filter((one) => one.seat === seat && allows(one))
    .map(({ topic }) => JSON.stringify(topic));
}

/** Plays the acts against a server that stores each `append`. Gives how many late moves were taken. */
export function playStaleClients(rounds, script) {
  const game = marketOf(rounds);
  let { recording, append: stored } = unwrap(begin(game, { seed: 's' }));
  const views = [viewFor(recording, null)];
  const sent = [];
  /** Who made each step that stands, and the furthest step that was undone. */
  const movers = [];
  let undoneUpTo = -1;
  let late = 0;

  function mustBeTaken({ step: meantFor, undos, ...move }) {
    const now = views.at(-1);
    const topics = topicsAllowing(game, now.step, move);
    if ((undos ?? now.undos) !== now.undos || meantFor > now.step + 1) return false;
    if (meantFor === now.step + 1) return topics.length > 0;
    if (undos === undefined && meantFor - 1 <= undoneUpTo) return false;
    const since = movers.slice(meantFor - 1);
    const lasts = (topic) => since.every((_, at) => topicsAllowing(game, meantFor - 1 + at, move).includes(topic));
    return !since.includes(move.seat) && topics.some((topic) => topic !== undefined && lasts(topic));
  }

  function keep(progress) {
    ({ recording } = progress);
    stored += progress.append;
    movers.length = recording.match.step - progress.steps.length;
    movers.push(...progress.steps.map(({ seat }) => seat));
    views.push(viewFor(recording, null));
  }

  for (const { does, seat, decision, ago, saysUndos } of script) {
    const { step: now } = recording.match;
    if (does === 'reload') recording = unwrap(load(marketOf(rounds), stored));
    else if (does === 'undo') {
      const undone = undo(recording, seat);
      if (undone._tag === 'Left') continue;
      undoneUpTo = Math.max(undoneUpTo, now);
      keep(undone.right);
    } else {
      const { step, undos } = views.at(-1 - ago) ?? views[0];
      const again = does === 'resend' ? sent.at(-1 - ago) : undefined;
      const message = again ?? { move: { seat, decision, step: step + 1, ...(saysUndos && { undos }) } };
      if (!again) sent.push(message);
      const result = play(recording, message.move);
      assert.equal(result._tag === 'Right', mustBeTaken(message.move), JSON.stringify([now, message.move]));
      if (result._tag === 'Left') continue;
      // Only a move that leaves out `undos` may be played again, and only after an undo.
      const { undos: undosNow } = views.at(-1);
      assert.ok(message.takenAt === undefined || (message.move.undos === undefined && message.takenAt < undosNow));
      message.takenAt = undosNow;
      if (message.move.step <= now) late++;
      keep(result.right);
    }
  }
  assert.equal(verify(game, stored).status, 'ok');
  return late;
}

/** A market, and what its clients do. */
export const staleClients = [marketRecipes, fc.array(acts, { minLength: 20, maxLength: 40 })];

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

  'no tool makes a move that whyNot forbids': fc.property(recipes, seeds, (any, seed) => {
    let forbidden = 0;
    const recipe = { ...any, asks: 'a number', options: Math.max(2, any.options), onForbidden: () => forbidden++ };
    const game = () => ({ ...gameOf(recipe), ...(recipe.secrets && { secrets: { hidden: () => ['total', 'hand'] } }) });
    // A check costs as much as twenty of the others.
    if (seed % 4 === 0) check(game(), { setup: SETUP, seed, runs: 1, maxSteps: 6 });
    explore(game(), { setup: SETUP, depth: 3 });
    simulate(game(), { setup: SETUP, seed, games: 3 });
    assert.equal(forbidden, 0);
  }),

  'of the moves of clients with stale views, none is played twice, and just those are taken that kept their topic':
    fc.property(...staleClients, (rounds, script) => void playStaleClients(rounds, script)),

  'check finds no leak in a game that keeps its secrets': fc.property(recipes, seeds, (any, seed) => {
    const recipe = { ...any, fault: 'none', forbids: 'nothing', bot: 'random', piles: 'apart' };
    const game = {
      ...gameOf(recipe),
      invariants: {},
      view: ({ picked, hand }, seat) => ({ picked, hand: seat === 0 ? hand : [] }),
      redact: (event) => (event.type === 'took' ? { type: 'took', name: event.name } : null),
      secrets: {
        hidden: (_state, seat) => ['total', ...(seat === 0 ? [] : ['hand.*'])],
        reveals: ({ type }) => type === 'took' && ['name'],
      },
    };
    if (seed % 4 === 0)
      assert.deepEqual(check(game, { setup: SETUP, seed: `${seed}`, runs: 2, maxSteps: 12 }).failures, []);
  }),

  'simulate gives what play gives for each seed': fc.property(recipes, seeds, (recipe, seed) => {
    const games = [];
    simulate(gameOf(recipe), { setup: SETUP, seed, games: 6, onGame: (game) => games.push(game) });
    for (const game of games) {
      const { match, failed } = played(recipe, { seed: game.seed });
      const { winners = [], scores } = failed ? {} : match.next;
      assert.deepEqual(
        [game.status, game.steps, game.winners, game.scores],
        [
          failed ? 'failed' : match.next.kind === 'over' ? 'finished' : 'unfinished',
          match.step + Number(failed),
          winners,
          scores,
        ],
      );
    }
  }),
};

/** The smallest game on which a cross-check fails, as a message. Nothing, if it holds for so many games. */
export function disagreement(property, numRuns, seed) {
  return fc.defaultReportMessage(fc.check(property, { numRuns, seed, includeErrorInReport: true }));
}
