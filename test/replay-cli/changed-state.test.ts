// Records whose events agree and whose state does not, and records of failures that are mended.
import { begin, play, save } from 'turnlog';
import monopoly, { example } from 'turnlog/games/monopoly';
import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, drop, exported, menu, picking, press, saveTo, shows } from '../support/browser.js';
import { needs, sandbox } from '../support/cli.js';
import { playOut, projectFile, unwrap } from '../support/play.js';

afterAll(closeBrowser);

const good = save(playOut(monopoly, { setup: example, seed: '42', maxSteps: 5 }).recording);
const changed = good.replace(/"stateDigest":"[\w-]{4}"}\n$/, '"stateDigest":"AAAA"}\n');
const SAID = 'step 5: the events are as recorded, but the state is not';

test('verify gives it a status of its own, and migrate writes only the new digest', async () => {
  const box = sandbox({ 'a.jsonl': changed });
  const { status, stdout } = await box.run('verify a.jsonl');
  expect([status, stdout]).toEqual([1, expect.stringContaining(`stateChanged a.jsonl: ${SAID}`)]);
  expect(stdout).toContain('migrate a.jsonl --in-place');
  expect((await box.run('migrate a.jsonl --in-place')).status).toBe(0);
  expect([box.read('a.jsonl'), box.read('a.jsonl.original')]).toEqual([good, changed]);
});

test.each(['', ' --state', ' --why turns'])('replay%s tells all of it, and then says so', async (flags) => {
  const box = sandbox({ 'a.jsonl': changed, 'good.jsonl': good });
  expect(await box.run(`replay a.jsonl${flags}`)).toEqual({
    status: 1,
    stdout: (await box.run(`replay good.jsonl${flags}`)).stdout,
    stderr: expect.stringContaining(SAID),
  });
});

test.each(['r/a.jsonl good.jsonl', 'r --with tiles.1.tax=1'])('diff %s says so', async (words) => {
  const { stderr } = await sandbox({ 'r/a.jsonl': changed, 'good.jsonl': good }).run(`diff ${words}`);
  expect(stderr.trim()).toMatch(/^[^\n]*a\.jsonl: its state after step 5 is not as it was recorded[^\n]*$/);
});

test('resume refuses it, names migrate, and leaves it as it is', async () => {
  const box = sandbox({ 'a.jsonl': changed });
  const { status, stderr } = await box.run('resume a.jsonl --auto');
  expect([status, stderr, box.read('a.jsonl')]).toEqual([1, expect.stringContaining('"migrate"'), changed]);
});

test('verify --strict passes a mended failure, unless other steps lack a digest', async () => {
  const faulty = { ...monopoly, decide: () => [][0].name };
  const { append, recording } = unwrap(begin(faulty, { setup: example, seed: '42' }));
  const { record } = play(recording, { seat: 0, decision: 'pass' }).left;
  const header = append.slice(0, append.indexOf('\n') + 1);
  const box = sandbox({ 'mended.jsonl': record, 'bare.jsonl': record.replace(append, header) });
  expect((await box.run('verify mended.jsonl --strict')).status).toBe(0);
  expect((await box.run('verify bare.jsonl --strict')).status).toBe(1);
});

test('a record with 50,000 changes of version does not end the verifying of its folder', async () => {
  const many = good.replace('"turnlog":1', '"turnlog":2') + '{"newVersion":1,"after":5}\n'.repeat(50_000);
  const box = sandbox({ 'r/a.jsonl': many, 'r/b.jsonl': projectFile('logs/monopoly/example.jsonl') });
  expect((await box.json('verify r')).records).toMatchObject([{ status: 'ok' }, { status: 'ok' }]);
});

describe.runIf(needs('chromium'))('the page', () => {
  test('offers to migrate it on Load, and in the viewer', async () => {
    const box = sandbox({ 'a.jsonl': changed });
    const page = await exported(box, '', { hash: '#monopoly' });
    await picking(page, [box.path('a.jsonl')], () => menu(page, 'Program', 'Load'));
    await press(page, 'Migrate and go on');
    await saveTo(page, box, 'b.jsonl');
    expect(await box.json('verify b.jsonl')).toMatchObject({ records: [{ status: 'ok', steps: 5 }] });

    await drop(page, ['a.jsonl', changed]);
    await shows(page, SAID);
    await press(page, 'Play on from here');
    await shows(page, 'The state has changed');
  });

  test('opens such a game that it has kept, and says so', async () => {
    const cut = changed.indexOf('\n') + 1;
    const kept = { 'turnlog/monopoly/header': changed.slice(0, cut), 'turnlog/monopoly/body': changed.slice(cut) };
    const before = `Object.assign(localStorage, ${JSON.stringify(kept)})`;
    const page = await exported(sandbox(), '', { hash: '#monopoly', before });
    await shows(page, 'the position may differ');
    await shows(page, 'Save its record');
    await shows(page, 'Roll');
  });
});
