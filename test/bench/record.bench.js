// Floor: a game of a million turns, each with a decision, is played and verified in a heap of 200 MB. That takes `--full`;
// otherwise it has 100,000 turns.
//
// Plain figures: the size of the records that `save` gives for 1,000 example games of Monopoly; the time of `turnlog verify`
// for one record, against a start of Node; and its time for a folder of 10,000 records, on one thread, measured once.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { save } from 'turnlog';
import monopoly, { example } from 'turnlog/games/monopoly';
import { CLI, figure, median, node, race, scratch, show, size, time } from './measure.js';
import { playedGames } from './played-games.js';

const records = playedGames(monopoly, 1000, example).map(({ recording }) => save(recording));
const sizes = records.map((text) => Buffer.byteLength(text));
show(
  "the largest of 1,000 example games' records",
  Math.max(...sizes),
  ' bytes',
  {},
  `the median is ${figure(median(sizes))}`,
);

const ordinary = scratch('ordinary.jsonl');
writeFileSync(ordinary, records[0]);
const [bare, verify] = race([() => node(['-e', '']), () => node([CLI, 'verify', ordinary])], 11);
show(
  'turnlog verify of one record against node -e ""',
  verify / bare,
  '×',
  {},
  `${figure(verify)} against ${figure(bare)} ms`,
);

const folder = scratch('records');
mkdirSync(folder);
node([CLI, 'simulate', 'monopoly', '--seed', 'bench', '--games', '10000', '--keep', folder]);
let output;
const verifying = time(() => (output = node([CLI, 'verify', folder, '--workers', '1', '--json'])));
assert.equal(JSON.parse(output).records.filter(({ status }) => status === 'ok').length, 10_000);
show('turnlog verify of 10,000 records on one thread', verifying / 1000, ' s');

// The worst case: nobody ever buys, so every turn has a decision to record.
const maxTurns = size(100_000, 1_000_000);
const setup = scratch('setup.json');
const long = scratch('long.jsonl');
const tiles = [{ kind: 'ownable', name: 'A', price: 1, rent: 1 }];
const players = ['Ann', 'Bob'].map((name) => ({ kind: 'passive', name, money: 10 }));
writeFileSync(setup, JSON.stringify({ tiles, players, maxTurns }));
const HEAP = '--max-old-space-size=200';
const played = time(() => node([HEAP, CLI, 'play', 'monopoly', '--setup', setup, '--quiet', '--out', long]));
const verified = time(() => {
  const [{ status, steps, finished }] = JSON.parse(node([HEAP, CLI, 'verify', long, '--json'])).records;
  assert.deepEqual({ status, steps, finished }, { status: 'ok', steps: 2 * maxTurns, finished: true });
});
show(
  'turns played and verified within a 200 MB heap',
  maxTurns,
  '',
  {},
  `${figure(played / 1000)} s and ${figure(verified / 1000)} s`,
);
