// Plants each fault in turn, and looks for it with `check` at its default size.
import assert from 'node:assert/strict';
import knights from '../../dist/core/games/knights/index.js';
import monopoly from '../../dist/core/games/monopoly/index.js';
import { check } from '../../dist/core/index.js';
import { knightsFaults, monopolyFaults } from '../support/faults.js';
import { show } from './measure.js';

const SEEDS = Array.from({ length: 10 }, (_, seed) => String(seed));

for (const [name, faulty] of Object.entries({ ...monopolyFaults(monopoly), ...knightsFaults(knights) })) {
  const reports = SEEDS.map((seed) => check(faulty, { seed, bail: true })).filter(({ ok }) => !ok);
  for (const { failures } of reports) assert(failures[0].steps <= failures[0].foundAt);
  const detail = `within ${Math.max(...reports.map(({ runs }) => runs))} runs; shrunk to ${reports.map(({ failures }) => failures[0].steps).join(' ')} steps`;
  show(name, reports.length, ' seeds', { atLeast: 10 }, detail);
}
for (const game of [monopoly, knights])
  show(`the true ${game.name} passes`, SEEDS.filter((seed) => check(game, { seed }).ok).length, ' seeds', {
    atLeast: 10,
  });
