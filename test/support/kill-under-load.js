// Kills a server again and again while its games are played, and compares the records with what was answered.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import seedrandom from 'seedrandom';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Two seats say numbers in turn, and the last six are kept. The bot `patient` thinks until there is a file `answer`. */
export const TALLY = `export default {
  name: 'tally', version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ turn: 0, said: [] }),
  next: ({ turn }) => ({ kind: 'choice', seat: turn % 2, legal: turn === 1 ? [1, 2, 3, 'throw', 'hang'] : [1, 2, 3] }),
  decide(_state, number, { emit }) {
    if (number === 'throw') throw new Error('the secret is 42');
    while (number === 'hang');
    emit({ type: 'said', number });
  },
  evolve: { said(draft, { number }) { draft.turn++; draft.said = [...draft.said, number].slice(-6); } },
  bots: {
    echo: ({ said }) => said.at(-1),
    patient() {
      const fs = process.getBuiltinModule('node:fs');
      fs.writeFileSync('thinking', '');
      while (!fs.existsSync('answer')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      return 1;
    },
  },
};`;

const MOST_MOVES_A_LIFE = 300;

async function start(cwd) {
  const args = [MAIN, 'serve', './tally.ts', '--dir', 'games', '--port', '0'];
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let said = '';
  child.stderr.on('data', (data) => (said += data));
  const ended = once(child, 'close');
  const [printed] = await Promise.race([once(child.stdout, 'data'), ended]);
  return { child, ended, said: () => said, host: new URL(String(printed).trim()) };
}

const post = (url, body) => fetch(url, { method: 'POST', body: JSON.stringify(body) });

/** Moves as fast as it can, until the server is gone. */
async function play(origin, game, random, onAnswer) {
  try {
    const { step: last } = await (await fetch(`${origin}${game.paths[0]}/view`)).json();
    for (let step = last + 1; step <= last + MOST_MOVES_A_LIFE; step++) {
      const decision = 1 + Math.floor(random() * 3);
      game.sent.add(`${step}:${decision}`);
      const response = await post(`${origin}${game.paths[(step - 1) % 2]}/move`, { decision, step, undos: 0 });
      if (response.status !== 204) return;
      game.answered.push({ step, decision });
      onAnswer();
    }
  } catch {
    // The server has been killed.
  }
}

/** `cwd` has `TALLY` as tally.ts. A move is `lost` if it is not in its place, or if that place was given twice. */
export async function killUnderLoad(cwd, { kills, games: count }) {
  const random = seedrandom('kills');
  const games = [];
  for (let life = 0; life < kills; life++) {
    const { child, ended, said, host } = await start(cwd);
    try {
      // One new game in each life keeps the loading short, and the rest have been killed before.
      do {
        const made = await post(`${host.href}/games`, {});
        if (made.status !== 201) throw new Error(`No game in life ${life}: ${await made.text()}\n${said()}`);
        const { id, seats } = await made.json();
        games.push({ id, paths: seats.map((link) => new URL(link).pathname), sent: new Set(), answered: [] });
      } while (games.length < count);
      let onAnswer;
      const firstAnswer = new Promise((resolve) => (onAnswer = resolve));
      const playing = Promise.all(games.slice(-count).map((game) => play(host.origin, game, random, onAnswer)));
      await Promise.race([firstAnswer, playing]);
      await sleep(30 + random() * 150);
      child.kill('SIGKILL');
      await playing;
    } finally {
      child.kill('SIGKILL');
      await ended;
    }
  }

  const result = { answered: 0, lost: 0, neverSent: 0 };
  for (const { id, sent, answered } of games) {
    const lines = readFileSync(join(cwd, 'games', `${id}.jsonl`), 'utf8')
      .split('\n')
      .slice(0, -1);
    const stored = lines.map((line) => JSON.parse(line)).filter((line) => 'decision' in line);
    result.answered += answered.length;
    result.lost += answered.filter(
      ({ step, decision }, at) => stored[step - 1]?.decision !== decision || answered[at + 1]?.step <= step,
    ).length;
    result.neverSent += stored.filter(({ decision }, at) => !sent.has(`${at + 1}:${decision}`)).length;
  }
  const { status } = spawnSync(process.execPath, [MAIN, 'verify', 'games', '--game', './tally.ts'], {
    cwd,
    stdio: 'ignore',
  });
  return { ...result, verifies: status === 0 };
}
