// Floor: a diff of two long games takes at most 3× as long as verifying both, in a heap of 200 MB.
//
// The games of Monopoly have 100,000 steps, or a million with `--full`. Their seeds differ, so they differ throughout.
// Each command is timed once.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { example } from 'turnlog/games/monopoly';
import { CLI, figure, measured, node, scratch, show, size } from './measure.js';

const STEPS = size(100_000, 1_000_000);

// The example with no tax to speak of, so that nobody ever goes out.
const tiles = example.tiles.map((tile) => (tile.kind === 'tax' ? { ...tile, tax: 1 } : tile));
const players = example.players.map((player) => ({ ...player, money: 10_000_000 }));
const setup = scratch('setup.json');
writeFileSync(setup, JSON.stringify({ tiles, players, maxTurns: 1_000_000 }));

function played(seed) {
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
    String(STEPS),
    '--out',
    file,
  ]);
  return file;
}

const files = [played('a'), played('b')];
const verified = measured(['verify', ...files], 200);
const compared = measured(['diff', ...files], 200, { status: 1 });
assert.deepEqual([compared.report.truncated, compared.report.ends.b.steps], [true, STEPS]);
show(
  `a diff of two games of ${figure(STEPS)} steps against verifying both, in a 200 MB heap`,
  compared.ms / verified.ms,
  '×',
  { atMost: 3 },
  `${figure(compared.ms / 1000)} s`,
);
