// Larger games: the deck-builder, and Isles, which is of full size. Plain figures, with no floor.
//
// Each game has a process of its own. Its bots play some games. `step` then takes their steps again, and `load` opens
// their records; both must come to the same states. `simulate` runs on one thread with the same bots, and `check` with
// every law. Each time is the median of some rounds, after one to warm up.
import assert from 'node:assert/strict';
import { check, load, save, simulate, unwrap } from 'turnlog';
import { figure, importGame, inOwnProcesses, race, show, time } from './measure.js';
import { playedGames, stepThrough } from './played-games.js';

async function measure(path, { stepped, simulated, runs }) {
  const game = await importGame(path);
  const showRate = (tool, steps, ms, detail) =>
    show(`${tool}, ${game.name}`, (steps / ms) * 1000, ' steps a second', {}, detail);

  const games = playedGames(game, stepped);
  const records = games.map(({ recording }) => save(recording));
  const stateOf = (text) => unwrap(load(game, text)).match.state;
  for (const [index, played] of games.entries()) {
    assert.deepEqual(stepThrough(game, played).state, played.state);
    assert.deepEqual(stateOf(records[index]), played.state);
  }
  const steps = games.flatMap((played) => played.steps).length;
  const [stepping, loading] = race(
    [() => games.forEach((played) => stepThrough(game, played)), () => records.forEach(stateOf)],
    3,
  );
  showRate('step', steps, stepping, `${figure(steps / stepped)} steps a game`);
  showRate('load', steps, loading, `${figure(loading / stepped)} ms a game`);

  let report;
  const [simulating] = race([() => (report = simulate(game, { games: simulated, seed: 'bench' }))], 3);
  assert.equal(report.failed, 0);
  showRate(
    'simulate',
    simulated * report.meanSteps,
    simulating,
    `${figure((simulated / simulating) * 1000)} games a second`,
  );

  // One round is long enough to warm up in.
  const checking = time(() => (report = check(game, { runs })));
  assert.deepEqual(report.failures, []);
  showRate(
    'check',
    report.steps + report.searchSteps,
    checking,
    `${runs} runs and their search in ${figure(checking / 1000)} s`,
  );
}

await inOwnProcesses({
  'deck-builder': () => measure('docs/examples/deck-builder.ts', { stepped: 20, simulated: 200, runs: 100 }),
  isles: () => measure('test/isles/isles.ts', { stepped: 5, simulated: 20, runs: 4 }),
});
