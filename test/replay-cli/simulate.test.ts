import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { needs, PIG, sandbox, until } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const stalling = projectFile('docs/examples/pig.ts').replace("emit({ type: 'rolled'", 'while (state.pot > 10);\n$&');

test('the report and the CSV are the same bytes for any number of workers', () => {
  const box = sandbox();
  const [one, three] = [1, 3].map((workers) =>
    box.run(`simulate ${PIG} --games 500 --seed s --rotate --with goal=50 --workers ${workers} --csv ${workers}.csv`),
  );
  expect([three.stdout, box.read('3.csv')]).toEqual([one.stdout, box.read('1.csv')]);
  expect(one.stdout).toMatch(
    /Ann +\d+\.\d\d% +[\d.]+ to [\d.]+ +[\d.]+ +█+.*Shortest \d+ \(seed s\/\d+\).*With the variant/s,
  );
  expect(box.read('1.csv').trim().split('\n').length).toBe(501);
});

test('play --auto --seed S/i is game i, every kept record verifies, and a name stays text', () => {
  const box = sandbox({ 'players.config': 'TrickyPlayer 9000 =1+1 HumanPlayer 9000 "@A, B"' });
  expect(box.run('simulate monopoly --games 12 --seed S --keep kept --csv games.csv').status).toBe(0);
  box.run('play monopoly --auto --seed S/7 --out 7.jsonl');
  expect(box.read('kept/07.jsonl')).toBe(box.read('7.jsonl'));
  expect(box.run('verify kept --workers 2').stdout).toBe(box.run('verify kept').stdout);
  expect(box.run('verify kept').stdout).toContain('12 records: 12 ok');
  expect(box.json('diff kept --with tiles.1.tax=1 --workers 2')).toEqual(box.json('diff kept --with tiles.1.tax=1'));
  expect(box.read('games.csv')).toMatch(/,'=1\+1,/);
  expect(box.read('games.csv')).not.toMatch(/(^|,)"?[=@]/m);
  expect(box.run('simulate monopoly --games 1 --keep kept').status).toBe(2);
});

test('a game in which a rule throws is saved as a failed record', () => {
  const box = sandbox({
    'pig.ts': stalling.replace('while (state.pot > 10);', "if (state.pot > 18) throw new Error('boom');"),
  });
  expect(box.run('simulate pig.ts --games 5 --seed s')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('FAILED: No rule throws'),
  });
  expect(box.json('verify logs/failures --game pig.ts').records[0].status).toBe('failed');
});

test.each([
  ['check pig.ts --seed s', /FAILED: Every rule returns.*decide did not return.*Repeat it with: turnlog replay/s],
  ['explore pig.ts', /FAILED: Every rule returns \(3 steps\)/],
  ['simulate pig.ts --seed s', /Repeat it with: turnlog play pig.ts --auto --seed s\/0/],
])('%s stops a rule that does not return', (command, message) => {
  const { status, stdout, stderr } = sandbox({ 'pig.ts': stalling }).run(`${command} --step-timeout 1`);
  expect([status, stdout + stderr]).toEqual([1, expect.stringMatching(message)]);
});

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return port;
}

async function startRedis(box) {
  const port = await freePort();
  const server = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', ''], { cwd: box.cwd });
  onTestFinished(() => void server.kill('SIGKILL'));
  let output = '';
  server.stdout.on('data', (data) => (output += data));
  await until(() => expect(output).toContain('Ready to accept'));
  return { server, queue: `--queue redis://127.0.0.1:${port}` };
}

describe.runIf(needs('redis-server'))('the queue', () => {
  const RUN = `simulate ${PIG} --games 30000 --seed s`;

  async function underWay(box, queue) {
    const worker = box.start(`worker ${queue} --game ${PIG} --workers 1`);
    const run = box.start(`${RUN} ${queue} --csv queue.csv`);
    await until(() => expect(box.read('queue.csv').length).toBeGreaterThan(1000));
    return { worker, run };
  }

  test('gives the same bytes as threads, also when a worker is killed half way', async () => {
    const box = sandbox();
    const { queue } = await startRedis(box);
    const { worker, run } = await underWay(box, queue);
    worker.child.kill('SIGKILL');
    expect(box.read('queue.csv')).not.toContain('s/29999');
    const second = box.start(`worker ${queue} --game ${PIG}`);
    expect(await run.ended).toEqual([0, null]);
    expect(run.output).toContain(box.run(`${RUN} --csv threads.csv`).stdout);
    expect(box.read('queue.csv') === box.read('threads.csv')).toBe(true);
    second.child.kill('SIGINT');
    expect(await second.ended).toEqual([0, null]);
  });

  test('a Redis that goes away ends both sides with a message', async () => {
    const box = sandbox();
    const { server, queue } = await startRedis(box);
    const sides = Object.values(await underWay(box, queue));
    server.kill('SIGKILL');
    for (const side of sides)
      expect([await side.ended, side.output]).toEqual([
        [2, null],
        expect.stringMatching(/Redis at .* has gone away \(.*\)\.\n$/),
      ]);
  });

  test('a worker outlives an error that its game throws between two tasks', async () => {
    const box = sandbox({
      'g.ts': `import { existsSync, rmSync } from 'node:fs';
        import { isMainThread } from 'node:worker_threads';
        export { default } from '${PIG}';
        if (!isMainThread) setInterval(() => { if (existsSync('cue')) { rmSync('cue'); throw new Error('late'); } }, 20);`,
    });
    const { queue } = await startRedis(box);
    const worker = box.start(`worker ${queue} --game g.ts --workers 1`);
    const simulated = () => box.start(`simulate ${PIG} --games 5 ${queue}`).ended;
    expect(await simulated()).toEqual([0, null]);
    box.write('cue', '');
    await until(() => expect(worker.output).toContain('Between two tasks, the game threw Error: late'));
    expect(await simulated()).toEqual([0, null]);
  });

  test('a queue with no worker in its database says so, and gives up', async () => {
    const box = sandbox();
    const { queue } = await startRedis(box);
    box.start(`worker ${queue}/1 --game ${PIG} --workers 1`);
    const run = box.start(`${RUN} ${queue}`);
    expect([await run.ended, run.output]).toEqual([
      [2, null],
      expect.stringMatching(/^Waiting for a worker that has version 1 of pig.*\nno worker came/),
    ]);
  });

  test('an absent Redis is named, without its password', async () => {
    const { status, stderr } = sandbox().run(`${RUN} --queue redis://:secret@127.0.0.1:${await freePort()}`);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^cannot reach Redis at 127.0.0.1:\d+ /)]);
    expect(stderr).not.toContain('secret');
  });
});
