// Threads, memory and the queue, through the command. It needs two idle cores and redis-server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { CLI, figure, measured, race, scratch, show } from './measure.js';

const simulated = (game, games, ...flags) =>
  measured(['simulate', game, '--seed', 'bench', '--games', String(games), ...flags], 2000);

let [one, two] = [];
const [oneMs, twoMs] = race(
  [
    () => (one = simulated('monopoly', 1_000_000, '--workers', '1')),
    () => (two = simulated('monopoly', 1_000_000, '--workers', '2')),
  ],
  5,
);
assert.deepEqual(two.report, one.report);
show('two workers against one', oneMs / twoMs, '×', { atLeast: 1.7 }, `${figure(twoMs / 1000)} s for a million games`);

// 2.64 standard errors is the 95 % bound for six seats at once.
const distance = ({ wins }, rate) => Math.abs(wins / 1e6 - rate) / Math.sqrt((rate * (1 - rate)) / 1e6);
const RATES = [0.0089, 0.1628, 0.1704, 0.1791, 0.188, 0.2909];
const rates = two.report.seats.map(({ wins }) => (wins / 1e4).toFixed(2)).join(' ');
show(
  "the furthest of Monopoly's win rates from the known ones",
  Math.max(...two.report.seats.map((seat, index) => distance(seat, RATES[index]))),
  ' standard errors',
  { atMost: 2.64 },
  rates,
);
const example = (name) => fileURLToPath(new URL(`../../docs/examples/${name}.ts`, import.meta.url));
const [first] = simulated(example('pig'), 1_000_000).report.seats;
show(
  "Pig's first player from the published 53.47 %",
  distance(first, 0.5347),
  ' standard errors',
  { atMost: 1.96 },
  (first.wins / 1e4).toFixed(2),
);

const [few, warm, many] = [1e5, 1e6, 1e7].map(
  (games) => simulated(example('tic-tac-toe'), games, '--workers', '2').peak,
);
show('the peak memory of 10⁷ games against 10⁵', many / few, '×', { atMost: 1.25 }, `${many} against ${few} MB`);
show('the same against 10⁶', many / warm, '×', { atMost: 1.25 });

const lottery = scratch('lottery.mjs');
writeFileSync(
  lottery,
  `export default { name: 'lottery', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({}), decide() {},
  next: ({ over }) => (over ? { kind: 'over', winners: [] } : { kind: 'auto' }),
  advance: (_, { emit, draw }) => emit({ type: 'drew', ticket: draw(1, 1e9) }),
  evolve: { drew(draft) { draft.over = true; } } };`,
);
const [some, more] = [5e5, 5e6].map((games) => simulated(lottery, games, '--count', 'drew.ticket').peak);
show('the peak memory of counting 5 million values against 500,000', more / some, '×', { atMost: 1.25 }, `${more} MB`);

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
probe.close();
const url = `redis://127.0.0.1:${port}`;
const redis = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', '']);
await once(redis.stdout, 'data');
const worker = spawn(process.execPath, [CLI, 'worker', '--queue', url, '--workers', '2']);
try {
  await once(worker.stderr, 'data');
  const games = Math.ceil(60_000 / twoMs) * 1_000_000;
  let [threads, queue] = [];
  const [threadsMs, queueMs] = race(
    [
      () => (threads = simulated('monopoly', games, '--workers', '2')),
      () => (queue = simulated('monopoly', games, '--queue', url)),
    ],
    3,
  );
  assert.deepEqual(queue.report, threads.report);
  show(
    'the time through the queue against two threads',
    queueMs / threadsMs,
    '×',
    { atMost: 1.15 },
    `${figure(games)} games in ${figure(queueMs / 1000)} s`,
  );
} finally {
  worker.kill('SIGKILL');
  redis.kill('SIGKILL');
}
