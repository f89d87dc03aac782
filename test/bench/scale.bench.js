// Floors: one thread, two threads and the queue give the same report. The win rates of Monopoly agree with those of a
// separate model of its rules, and Pig's with the 53.47 % that T. Neller publishes. Ten times the games take at most
// 1.25× the memory; that needs `--full`, since Node's heap grows for the first seconds of any run.
//
// Plain figures: two workers against one, and the queue against two threads. Each command is run once, on 200,000 games
// of Monopoly, or a million with `--full`. It needs two idle cores and redis-server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { CLI, figure, measured, scratch, show, size } from './measure.js';

const simulated = (game, games, ...flags) =>
  measured(['simulate', game, '--seed', 'bench', '--games', String(games), ...flags], 2000);

const GAMES = size(200_000, 1_000_000);
const [one, two] = ['1', '2'].map((workers) => simulated('monopoly', GAMES, '--workers', workers));
assert.deepEqual(two.report, one.report);
show('two workers against one', one.ms / two.ms, '×', {}, `${figure(two.ms / 1000)} s for ${figure(GAMES)} games`);

// 2.64 standard errors is the 95 % bound for six seats at once.
const distance = ({ wins }, rate) => Math.abs(wins / GAMES - rate) / Math.sqrt((rate * (1 - rate)) / GAMES);
const RATES = [0.0089, 0.1628, 0.1704, 0.1791, 0.188, 0.2909];
const rates = two.report.seats.map(({ wins }) => ((wins * 100) / GAMES).toFixed(2)).join(' ');
show(
  "the furthest of Monopoly's win rates from the known ones",
  Math.max(...two.report.seats.map((seat, index) => distance(seat, RATES[index]))),
  ' standard errors',
  { atMost: 2.64 },
  rates,
);
const example = (name) => fileURLToPath(new URL(`../../docs/examples/${name}.ts`, import.meta.url));
const [first] = simulated(example('pig'), GAMES).report.seats;
show(
  "Pig's first player from the published 53.47 %",
  distance(first, 0.5347),
  ' standard errors',
  { atMost: 1.96 },
  ((first.wins * 100) / GAMES).toFixed(2),
);

function showGrowth(what, game, games, ...flags) {
  const [few, many] = [games, 10 * games].map((count) => simulated(game, count, ...flags).peak);
  const floor = size({}, { atMost: 1.25 });
  show(`the peak memory of ${figure(10 * games)} ${what} against a tenth`, many / few, '×', floor, `${many} MB`);
}
showGrowth('games', example('tic-tac-toe'), size(1e5, 1e6), '--workers', '2');

const lottery = scratch('lottery.mjs');
writeFileSync(
  lottery,
  `export default { name: 'lottery', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({}), decide() {},
  next: ({ over }) => (over ? { kind: 'over', winners: [] } : { kind: 'auto' }),
  advance: (_, { emit, draw }) => emit({ type: 'drew', ticket: draw(1, 1e9) }),
  evolve: { drew(draft) { draft.over = true; } } };`,
);
showGrowth('counted values', lottery, size(1e5, 5e5), '--count', 'drew.ticket');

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
  const queue = simulated('monopoly', GAMES, '--queue', url);
  assert.deepEqual(queue.report, two.report);
  show('the time through the queue against two threads', queue.ms / two.ms, '×', {}, `${figure(queue.ms / 1000)} s`);
} finally {
  worker.kill('SIGKILL');
  redis.kill('SIGKILL');
}
