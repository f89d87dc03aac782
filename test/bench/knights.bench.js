// Floor: a step on a map of 2,000 × 2,000 cells takes at most twice as long as one on 20 × 20, in a heap of 500 MB.
//
// One knight makes the same 30 moves over unseen floor on each map, and again on the large one after a long walk. The
// maps take turns for 301 rounds, and the median of the rounds' ratios counts.
import assert from 'node:assert/strict';
import knights from 'turnlog/games/knights';
import { start, step, unwrap } from 'turnlog';
import { figure, inOwnProcesses, race, show } from './measure.js';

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

await inOwnProcesses({ compare }, ['--max-old-space-size=500']);
