import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import knights from '../../dist/core/games/knights/index.js';
import { start, step } from '../../dist/core/index.js';
import { figure, race, show, unwrap } from './measure.js';

const times = (count, order) => Array(count).fill(`1 ${order}`);

function walk(match, orders) {
  for (const decision of orders) match = unwrap(step(knights, match, { seat: 0, decision })).match;
  return match;
}

/** An open field, with the first knight one cell below the start. */
function field(side) {
  const map = Array.from({ length: side }, (_, y) => (y === 0 ? 'SL' : '').padEnd(side, '.'));
  const setup = { need: 5, knights: Array.from({ length: 5 }, () => ({ kind: 'ordinary' })), map };
  return walk(unwrap(step(knights, unwrap(start(knights, { setup })))).match, times(2, 'down'));
}

function compare() {
  const [small, large] = [field(20), field(2000)];
  const explored = walk(large, [...times(1900, 'right'), ...times(1900, 'down')]);
  const seen = explored.state.seen.bands.flat().join('').replaceAll('?', '').length;
  assert(seen >= 10_000);
  // Every one of these moves sees new cells.
  const tour = [...times(15, 'right'), ...times(15, 'down')];
  const [onSmall, onLarge, onExplored] = race(
    [small, large, explored].map((match) => () => walk(match, tour)),
    301,
  );
  show(
    'a step on 2,000 × 2,000 cells against one on 20 × 20, in a 500 MB heap',
    onLarge / onSmall,
    '×',
    { atMost: 2 },
    `${figure((onSmall / tour.length) * 1000)} µs on the small map`,
  );
  show(`the same with ${figure(seen)} cells seen`, onExplored / onSmall, '×', { atMost: 2 });
}

if (process.argv[2] === 'limited') compare();
else {
  const args = ['--max-old-space-size=500', fileURLToPath(import.meta.url), 'limited'];
  process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
}
