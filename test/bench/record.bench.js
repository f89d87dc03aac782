import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { save } from '../../dist/core/index.js';
import { CLI, figure, median, node, race, scratch, show, time } from './measure.js';
import { sampleGames } from './peer.js';

const records = sampleGames(1000).map(({ recording }) => save(recording));
const sizes = records.map((text) => Buffer.byteLength(text));
show(
  "the largest of 1,000 example games' records",
  Math.max(...sizes),
  ' bytes',
  { atMost: 2500 },
  `the median is ${figure(median(sizes))}`,
);

const ordinary = scratch('ordinary.jsonl');
writeFileSync(ordinary, records[0]);
const [bare, verify] = race([() => node(['-e', '']), () => node([CLI, 'verify', ordinary])], 21);
show(
  'turnlog verify of one record against node -e ""',
  verify / bare,
  '×',
  { atMost: 5 },
  `${figure(verify)} against ${figure(bare)} ms`,
);

// The worst case: nobody ever buys, so every turn has a decision to record.
const setup = scratch('setup.json');
const long = scratch('long.jsonl');
const tiles = [{ kind: 'ownable', name: 'A', price: 1, rent: 1 }];
const players = ['Ann', 'Bob'].map((name) => ({ kind: 'passive', name, money: 10 }));
writeFileSync(setup, JSON.stringify({ tiles, players, maxTurns: 1_000_000 }));
const HEAP = '--max-old-space-size=200';
const played = time(() => node([HEAP, CLI, 'play', 'monopoly', '--setup', setup, '--quiet', '--out', long]));
const verified = time(() => {
  const [{ status, steps, finished }] = JSON.parse(node([HEAP, CLI, 'verify', long, '--json'])).records;
  assert.deepEqual({ status, steps, finished }, { status: 'ok', steps: 2_000_000, finished: true });
});
show(
  'turns played and verified within a 200 MB heap',
  1_000_000,
  '',
  { atLeast: 1_000_000 },
  `${figure(played / 1000)} s and ${figure(verified / 1000)} s`,
);
