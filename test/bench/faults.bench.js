// Floors: `check` finds each planted fault with every seed, and passes the true games.
//
// The faults of test/support/faults.js are planted in Monopoly and Knights, one at a time. `check` runs at its default
// size, with one seed, or ten with `--full`.
import assert from 'node:assert/strict';
import knights from 'turnlog/games/knights';
import monopoly from 'turnlog/games/monopoly';
import { check } from 'turnlog';
import { knightsFaults, monopolyFaults } from '../support/faults.js';
import { show, size } from './measure.js';

const SEEDS = Array.from({ length: size(1, 10) }, (_, seed) => String(seed));

for (const [name, faulty] of Object.entries({ ...monopolyFaults(monopoly), ...knightsFaults(knights) })) {
  const reports = SEEDS.map((seed) => check(faulty, { seed, bail: true })).filter(({ ok }) => !ok);
  for (const { failures } of reports) assert(failures[0].steps <= failures[0].foundAt);
  const detail = `within ${Math.max(...reports.map(({ runs }) => runs))} runs; shrunk to ${reports.map(({ failures }) => failures[0].steps).join(' ')} steps`;
  show(name, reports.length, ' seeds', { atLeast: SEEDS.length }, detail);
}
for (const game of [monopoly, knights])
  show(`the true ${game.name} passes`, SEEDS.filter((seed) => check(game, { seed }).ok).length, ' seeds', {
    atLeast: SEEDS.length,
  });
