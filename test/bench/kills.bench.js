// Floor: after each kill, every record opens, and holds every decision that the game had told of.
//
// `play`, `resume` and `migrate --in-place` are killed at random moments: 84 times, or 210 with `--full`.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import monopoly from 'turnlog/games/monopoly';
import { verify } from 'turnlog';
import { CLI, scratch, show, size } from './measure.js';

/** Starts the command, and kills it a random while after it has printed `sign`. Gives whether it was still running. */
async function killed(args, sign, within, onOutput = () => {}) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } });
  const ended = once(child, 'close');
  child.stdin.on('error', () => {});
  await new Promise((resolve) => {
    if (!sign) resolve();
    child.on('close', resolve).stdout.on('data', (data) => {
      onOutput(String(data), child);
      if (String(data).includes(sign)) resolve();
    });
  });
  await sleep(Math.random() * within);
  child.kill('SIGKILL');
  return (await ended)[1] === 'SIGKILL';
}

const setup = scratch('setup.json');
const people = ['Ann', 'Bob'].map((name) => ({ kind: 'human', name, money: 9 }));
writeFileSync(setup, JSON.stringify({ tiles: [{ kind: 'ownable', name: 'A', price: 1, rent: 1 }], players: people }));

const [GAMES, KILLS] = size([20, 84], [50, 210]);

let kills = 0;
for (let game = 0; game < GAMES; game++) {
  const file = scratch('game.jsonl');
  // A decision is made once the game has told of it.
  let made = 0;
  for (const args of [
    ['play', 'monopoly', '--setup', setup, '--out', file],
    ['resume', file],
    ['resume', file],
  ]) {
    const answer = (output, child) => {
      made += output.split('does not buy').length - 1;
      if (output.includes('your decision')) child.stdin.write('pass\n');
    };
    // One resume in two is killed at any moment from its very start.
    kills += await (args[0] === 'resume' && game % 2
      ? killed(args, '', 400, answer)
      : killed(args, 'your decision', 60, answer));
    const text = readFileSync(file, 'utf8');
    assert.match(verify(monopoly, text).status, /^(ok|unchecked)$/);
    assert(text.split('"pass"}').length - 1 >= made);
  }
}

const rules = scratch('newer.mjs');
writeFileSync(
  rules,
  "import old from 'turnlog/games/monopoly';\nexport default { ...old, version: 2, previous: [old] };",
);
const newer = { ...monopoly, version: 2, previous: [monopoly] };
const original = readFileSync(new URL('../../logs/monopoly/example.jsonl', import.meta.url), 'utf8');
const files = Array.from({ length: 40 }, (_, index) => join(dirname(rules), 'records', `${index}.jsonl`));
mkdirSync(dirname(files[0]));
// A migration may end before its kill, so it is tried more often.
for (let tries = 0; kills < KILLS && tries < 2 * KILLS; tries++) {
  for (const file of files) writeFileSync(file, original);
  kills += await killed(['migrate', dirname(files[0]), '--game', rules, '--in-place'], 'migrated', 80);
  for (const file of files) assert(existsSync(file) && verify(newer, readFileSync(file, 'utf8')).finished);
}
show('kills that lost no decision and no record', kills, '', { atLeast: KILLS });
