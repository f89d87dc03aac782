import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { openText } from '../../dist/core/session/open-record.js';
import monopoly, { example } from '../../dist/core/games/monopoly/index.js';
import { Timeline } from '../../dist/core/session/timeline.js';
import { CLI, figure, measured, node, race, scratch, show } from './measure.js';

// The example with no tax to speak of, so that nobody ever goes out.
const tiles = example.tiles.map((tile) => (tile.kind === 'tax' ? { ...tile, tax: 1 } : tile));
const players = example.players.map((player) => ({ ...player, money: 10_000_000 }));
const setup = scratch('setup.json');
writeFileSync(setup, JSON.stringify({ tiles, players, maxTurns: 1_000_000 }));

function played(seed, steps) {
  const file = scratch(`${seed}.jsonl`);
  node([
    CLI,
    'play',
    'monopoly',
    '--setup',
    setup,
    '--auto',
    '--quiet',
    '--seed',
    seed,
    '--max-steps',
    String(steps),
    '--out',
    file,
  ]);
  return file;
}

const files = [played('a', 1_000_000), played('b', 1_000_000)];
const verified = measured(['verify', ...files], 200);
const compared = measured(['diff', ...files], 200, { status: 1 });
assert.deepEqual([compared.report.truncated, compared.report.ends.b.steps], [true, 1_000_000]);
show(
  'a diff of two games of a million steps against verifying both, in a 200 MB heap',
  compared.ms / verified.ms,
  '×',
  { atMost: 3 },
  `${figure(compared.ms / 1000)} s`,
);

const timeline = new Timeline(openText(monopoly, readFileSync(played('c', 100_000), 'utf8')).right);
const backFrom = (step) => () => {
  for (let at = step; at > step - 896; at--) timeline.at(at);
};
const [early, late] = race([backFrom(1000), backFrom(100_000)], 21);
show('a step backwards at step 100,000 against one at step 1,000', late / early, '×', { atMost: 2 });
