import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { needs, ROOT, sandboxWithPig, until } from '../support/cli.js';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return port;
}

async function startRedis(box, settings = []) {
  const port = await freePort();
  const server = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', '', ...settings], {
    cwd: box.cwd,
  });
  onTestFinished(() => void server.kill('SIGKILL'));
  let output = '';
  server.stdout.on('data', (data) => (output += data));
  await until(() => expect(output).toContain('Ready to accept'));
  return { server, queue: `--queue redis://127.0.0.1:${port}` };
}

describe.runIf(needs('redis-server'))('the queue', () => {
  const RUN = 'simulate pig.ts --games 30000 --seed s --count rolled.value';

  async function underWay(box, queue) {
    const worker = box.start(`worker ${queue} --game pig.ts --workers 1`);
    const run = box.start(`${RUN} ${queue} --csv queue.csv`);
    await until(() => expect(box.read('queue.csv').length).toBeGreaterThan(1000));
    return { worker, run };
  }

  test('gives the same bytes as threads, also when a worker is killed half way', async () => {
    const box = sandboxWithPig();
    const { queue } = await startRedis(box);
    const { worker, run } = await underWay(box, queue);
    worker.child.kill('SIGKILL');
    expect(box.read('queue.csv')).not.toContain('s/29999');
    const second = box.start(`worker ${queue} --game pig.ts`);
    expect(await run.ended).toEqual([0, null]);
    expect(run.output).toContain((await box.run(`${RUN} --csv threads.csv`)).stdout);
    expect(box.read('queue.csv') === box.read('threads.csv')).toBe(true);
    second.child.kill('SIGINT');
    expect(await second.ended).toEqual([0, null]);
  });

  test('a Redis that goes away ends both sides with a message', async () => {
    const box = sandboxWithPig();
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
    const box = sandboxWithPig({
      'g.ts': `import { existsSync, rmSync } from 'node:fs';
        import { isMainThread } from 'node:worker_threads';
        export { default } from './pig.ts';
        if (!isMainThread) setInterval(() => { if (existsSync('cue')) { rmSync('cue'); throw new Error('late'); } }, 20);`,
    });
    const { queue } = await startRedis(box);
    const worker = box.start(`worker ${queue} --game g.ts --workers 1`);
    const simulated = () => box.start(`simulate g.ts --games 5 ${queue}`).ended;
    expect(await simulated()).toEqual([0, null]);
    box.write('cue', '');
    await until(() => expect(worker.output).toContain('Between two tasks, the game threw Error: late'));
    expect(await simulated()).toEqual([0, null]);
  });

  test('a slow batch needs no right to CLIENT or INFO, and is no stall under an endless --step-timeout', async () => {
    const box = sandboxWithPig({
      'g.ts': `import pig from './pig.ts';
        const think = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
        let thought;
        export default { ...pig, bots: { ...pig.bots, slow: (_view, legal) => ((thought ??= think()), legal.at(-1)) } };`,
    });
    const { queue } = await startRedis(box, '--user ann on >secret ~* &* +@all -@dangerous -client'.split(' '));
    const asAnn = queue.replace('//', '//ann:secret@');
    const worker = box.start(`worker ${asAnn} --game g.ts --workers 1`);
    await until(() => expect(worker.output).toContain('Working for'));
    const run = box.start(`simulate g.ts --games 1 --bot 0=slow --max-steps 9 --step-timeout Infinity ${asAnn}`);
    expect([await run.ended, run.output]).toEqual([[0, null], expect.stringMatching(/^Played in/)]);
    expect(worker.output).toMatch(/^Working for.*\n$/);
  });

  test.each([
    ['run scripts', '~* +@all -@scripting'],
    ['touch the keys of the queue', '~other:* +@all'],
  ])('a worker whose user may not %s ends with the error', async (_what, rights) => {
    const box = sandboxWithPig();
    const { queue } = await startRedis(box, `--user ann on >secret &* ${rights}`.split(' '));
    const worker = box.start(`worker ${queue.replace('//', '//ann:secret@')} --workers 1`);
    expect([await worker.ended, worker.output]).toEqual([
      [2, null],
      expect.stringMatching(/Redis refused: NOPERM.*\n$/),
    ]);
  });

  test('both sides warn, once, of a Redis that may drop jobs', async () => {
    const box = sandboxWithPig();
    const { queue } = await startRedis(box, ['--maxmemory-policy', 'allkeys-lru']);
    const worker = box.start(`worker ${queue} --game pig.ts --workers 1`);
    const run = box.start(`simulate pig.ts --games 5 ${queue}`);
    expect(await run.ended).toEqual([0, null]);
    for (const { output } of [worker, run]) expect(output.match(/Eviction policy is allkeys-lru/g)).toHaveLength(1);
  });

  test.each([
    ['rules', 'goal: 100', 'goal: 100, more: 1'],
    ['bots', 'bots: {', "bots: { other: () => 'roll',"],
  ])('a worker whose %s differ is refused', async (_what, before, after) => {
    const box = sandboxWithPig();
    const { queue } = await startRedis(box);
    const worker = box.start(`worker ${queue} --game pig.ts --workers 1`);
    await until(() => expect(worker.output).toContain('Working for'));
    box.write('pig.ts', box.read('pig.ts').replace(before, after));
    const { status, stdout, stderr } = await box.run(`simulate pig.ts --games 5 ${queue}`);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('of pig differ from yours')]);
  });

  describe('with rules that read a data file', () => {
    const READ = "readFileSync(new URL('data.txt', import.meta.url), 'utf8');";

    async function workerOn(edit) {
      const box = sandboxWithPig();
      box.write('data.txt', 'one');
      box.write('pig.ts', `import { readFileSync } from 'node:fs';\n${edit(box.read('pig.ts'))}`);
      const { queue } = await startRedis(box);
      const worker = box.start(`worker ${queue} --game pig.ts --workers 1`);
      await until(() => expect(worker.output).toContain('Working for'));
      return { box, simulate: () => box.spawn(`simulate pig.ts --games 5 ${queue}`) };
    }

    test('a worker is refused once that file differs', async () => {
      const { box, simulate } = await workerOn((source) => `${source}\n${READ}`);
      expect(simulate().status).toBe(0);
      box.write('data.txt', 'two');
      expect(simulate()).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('differ from') });
    });

    test('a worker is refused whose thread has read another text than the worker did', async () => {
      const onThread = `import { isMainThread } from 'node:worker_threads'; if (!isMainThread) ${READ}`;
      const { simulate } = await workerOn((source) => `${source}\n${onThread}`);
      expect(simulate()).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('has changed') });
    });

    test('reading it during a game is refused', async () => {
      const { simulate } = await workerOn((source) => source.replace(/emit\(\{ type: 'rolled'.*/, `$& ${READ}`));
      const stderr = expect.stringContaining('data.txt during a game');
      expect(simulate()).toMatchObject({ status: 2, stdout: '', stderr });
    });
  });

  test('a worker with another build of turnlog is refused', async () => {
    const box = sandboxWithPig();
    const { queue } = await startRedis(box);
    for (const part of ['dist/cli', 'package.json'])
      cpSync(ROOT + part, box.path(`other/${part}`), { recursive: true });
    symlinkSync(`${ROOT}node_modules`, box.path('other/node_modules'));
    appendFileSync(box.path('other/dist/cli/thread.js'), '// changed');
    box.start(`worker ${queue} --workers 1`);
    const { status, stderr } = box.shell(
      `"${process.execPath}" other/dist/cli/main.js simulate monopoly --games 5 ${queue}`,
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/it has turnlog .*Install the same on both/)]);
  });

  test('a worker plays a variant of the same version, and goes on after a rule that does not return', async () => {
    const box = sandboxWithPig({
      'stalls.ts': "import pig from './pig.ts'; export default { ...pig, decide() { for (;;); } };",
    });
    const { queue } = await startRedis(box);
    box.start(`worker ${queue} --game pig.ts --game stalls.ts --workers 1`);
    const stalled = await box.run(`simulate pig.ts --with-game stalls.ts --games 1 --step-timeout 0.3 ${queue}`);
    expect([stalled.status, stalled.stderr]).toEqual([
      1,
      expect.stringContaining('in game 0, a rule or a bot did not'),
    ]);
    const run = 'simulate pig.ts --games 20 --seed s';
    expect((await box.run(`${run} ${queue}`)).stdout).toBe((await box.run(run)).stdout);
  });

  test('a queue with no worker in its database says so, and gives up', async () => {
    const box = sandboxWithPig();
    const { queue } = await startRedis(box);
    box.start(`worker ${queue}/1 --game pig.ts --workers 1`);
    const run = box.start(`${RUN} ${queue}`);
    expect([await run.ended, run.output]).toEqual([
      [2, null],
      expect.stringMatching(/^Waiting for a worker that has version 1 of pig.*\nno worker came/),
    ]);
  });

  test('an absent Redis is named, without its password', async () => {
    const { status, stderr } = await sandboxWithPig().run(
      `${RUN} --queue redis://:secret@127.0.0.1:${await freePort()}`,
    );
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^cannot reach Redis at 127.0.0.1:\d+ /)]);
    expect(stderr).not.toContain('secret');
  });
});
