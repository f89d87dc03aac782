import { expect, test } from 'vitest';
import { counterWith } from '../support/browser.js';
import { LIGHT_PIG, needs, ROOT, sandbox, sandboxWithPig } from '../support/cli.js';

test('check leads from a fault to its record, which passes once the fault is mended', async () => {
  const box = sandbox({ 'pig.ts': LIGHT_PIG.replace('busted: passTheDie', 'busted(draft) { draft.pot = 0; }') });
  const { status, stdout } = await box.run('check pig.ts --seed 1 --runs 20');
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/FAILED: a 1 ends the turn.*\(1 step\).*1: Ann rolls 1\. Ann loses the pot\./s),
  ]);
  expect(stdout).toContain('Test it with: given(game, { record, at: 0 }).when({ seat: 0, decision: "roll" });');
  const repeat = /Repeat it with: turnlog (.*)/.exec(stdout)[1];
  expect(await box.run(repeat)).toMatchObject({ status: 1, stderr: expect.stringContaining('is broken') });
  box.write('pig.ts', LIGHT_PIG);
  expect((await box.run('verify logs/failures --game pig.ts')).status).toBe(0);
});

test('check takes a fixed setup, and says what never happened', async () => {
  const report = await sandbox({ t: 'Tile A' }).json('check monopoly --tiles t --max-turns 5 --runs 3');
  expect(report).toMatchObject({ ok: true, failures: [], steps: 15, neverEmitted: expect.arrayContaining(['taxed']) });
});

test('explore counts, and warns when it stops short', async () => {
  const box = sandbox();
  expect((await box.run(`explore ${ROOT}docs/examples/kuhn-poker.ts`)).stdout).toContain(
    '55 states, 30 finished games.',
  );
  expect(await box.run('explore knights --max-states 50 --json')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"complete": false'),
    stderr: expect.stringContaining('Stopped short: it reached --max-states'),
  });
});

test('check tests a bot that it is given, and what a module logs stays out of the JSON', () => {
  const box = sandbox({
    'bot.ts': "export default () => { console.log('thinking'); return 'fly'; };",
    'pig.ts': LIGHT_PIG,
  });
  expect(JSON.parse(box.spawn('check pig.ts --runs 2 --bot 0=bot.ts --json').stdout).failures).toMatchObject([
    { law: 'Bots play legally', steps: 1 },
  ]);
});

test('a view that never returns is stopped too, and a thread that ends is a sentence', async () => {
  const box = sandbox({
    'stalls.ts': LIGHT_PIG.replace('bots: {', 'view() { for (;;); }, redact: () => null, bots: {'),
    'exits.ts': LIGHT_PIG.replace('const value =', 'process.exit(3); const value ='),
  });
  expect((await box.json('check stalls.ts --step-timeout 0.5')).failures).toMatchObject([
    { law: 'Every rule returns' },
  ]);
  expect((await box.run('explore exits.ts')).stderr).toMatch(/^a thread ended early .*\n$/);
});

test("a project's own zod comes before ours", async () => {
  const box = sandbox({
    'node_modules/zod/index.js': "exports.whose = 'theirs';",
    'g.ts': `import { whose } from 'zod'; import game from '${ROOT}docs/examples/tic-tac-toe.ts'; export default { ...game, name: whose };`,
  });
  expect((await box.run('check g.ts --runs 1')).stdout).toMatch(/^theirs: /);
});

test('the report is the same on any number of threads, and --strict fails on what is never reached', async () => {
  const box = sandboxWithPig({
    'hopes.ts': `import pig from './pig.ts';
      export default { ...pig, invariants: { small: ({ pot }) => pot < 30 },
        sometimes: { twelve: ({ after }) => after.pot === 12, one: ({ after }) => after.pot === 1 } };`,
    'sound.ts': "import hopes from './hopes.ts'; export default { ...hopes, invariants: {} };",
  });
  const [one, three] = await Promise.all(
    [1, 3].map(async (workers) => {
      const report = await box.json(
        `check hopes.ts --seed s --runs 90 --max-steps 16 --workers ${workers} --out ${workers}`,
      );
      return JSON.stringify(report, (key, value) => (key === 'record' ? box.read(value) : value));
    }),
  );
  expect(three).toBe(one);
  expect(JSON.parse(one)).toMatchObject({ failures: [{ law: 'small' }], reached: [{ name: 'twelve', steps: 2 }] });
  const { status, stdout } = await box.run(
    'check sound.ts --seed s --time 100 --max-steps 16 --from 1/reached/pig-twelve.jsonl --strict --runs 5',
  );
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/Never reached: one\.\npig: every law holds .* 1 "sometimes" never reached/),
  ]);
});

test.runIf(needs('tmux'))('on a terminal, the bar leaves a failure standing', async () => {
  const box = sandbox({
    'game.mjs': counterWith(
      `invariants: { small({ total }) {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
        return total < 6;
      } },`,
    ),
  });
  const terminal = box.terminal('check game.mjs --runs 120 --max-steps 4 --workers 1');
  await terminal.shows('status 1');
  expect(terminal.screen()).toMatch(/^FAILED: small[^]*\n {2}1: [^]*1 law broken in/m);
  expect(terminal.screen()).not.toContain('[=');
});

test('--strict fails on secrets that are not declared, and on a hidden path at which no twin differs', async () => {
  const kuhnWith = (secrets) =>
    `import kuhn from '${ROOT}docs/examples/kuhn-poker.ts'; export default { ...kuhn, secrets: ${secrets} };`;
  const box = sandbox({
    'none.ts': kuhnWith('undefined'),
    'empty.ts': kuhnWith('{ hidden: () => [] }'),
    'fixed.ts': `import pig from './pig.ts';
      export default { ...pig, sometimes: {}, initial: (setup) => ({ ...pig.initial(setup), vault: 1 }), secrets: { hidden: () => ['vault'] } };`,
    'pig.ts': LIGHT_PIG,
  });
  const strictly = (file) => box.run(`check ${file} --strict --seed 1 --runs 5 --max-steps 100`);
  expect(await strictly('none.ts')).toMatchObject({ status: 1, stdout: expect.stringContaining('no "secrets"') });
  expect(await strictly('empty.ts')).toMatchObject({ status: 0 });
  expect(await strictly('fixed.ts')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/No twin differed.*: vault\..*1 hidden path never tested/s),
  });
});
