import { chmodSync, chownSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIGHT_PIG, MAIN, ROOT, sandbox, until } from '../support/cli.js';

const PLAY = 'play monopoly --auto --quiet --seed 1';
const SIMULATE = 'simulate monopoly --seed s --workers 1 --max-turns 5';
const THROWING = LIGHT_PIG.replace("emit({ type: 'rolled'", "if (state.pot > 5) throw new Error('boom');\n$&");
const containing = (text) => expect.stringContaining(text);

/** A sandbox with `g.jsonl`, a record under the older of two versions of the rules in `pig.ts`. */
function withOldRecord() {
  const newer = LIGHT_PIG.replace('export default', 'const old =');
  return sandbox({
    'pig.ts': `${newer}\nexport default { ...old, version: 2, previous: [old] };`,
    'g.jsonl': '{"turnlog":1,"game":"pig","version":1,"setup":{},"seed":"s"}\n',
  });
}

test('no writer takes a record that is being played, even one that replaced another', async () => {
  const box = sandbox({ 'k/0.jsonl': 'old' });
  symlinkSync('k/0.jsonl', box.path('link'));
  await box.run(`${PLAY} --max-steps 4 --out 0.jsonl`);
  const running = box.start('play knights --out k/0.jsonl --force');
  await until(() => expect(running.output).toContain('your decision'));
  const game = box.read('k/0.jsonl');
  for (const command of [
    `${SIMULATE} --games 2 --keep k --force`,
    `${SIMULATE} --games 2 --csv link`,
    `${SIMULATE} --games 2 --html link`,
    'web --out link',
    'migrate 0.jsonl --out k --force',
    'resume 0.jsonl --out k/0.jsonl --force',
  ])
    expect(await box.run(command)).toMatchObject({ status: 2, stderr: containing('another turnlog is writing') });
  expect([box.read('k/0.jsonl'), box.has('k/1.jsonl')]).toEqual([game, true]);
});

test('a disk that fills leaves the record that was to be replaced, and no draft', async () => {
  const box = sandbox();
  await box.run(`${PLAY} --max-steps 50 --out a`);
  const before = box.read('a');
  expect(before.length).toBeGreaterThan(1024);
  const ran = box.shell('ulimit -f 1; turnlog resume a --out a --force');
  expect(ran).toMatchObject({ status: 2, stderr: containing('a: cannot write it') });
  expect([box.read('a'), readdirSync(box.cwd)]).toEqual([before, ['a']]);
});

test('a disk that fills leaves the files of an earlier simulation, and the result is printed', () => {
  const box = sandbox({ 'k/00.jsonl': 'old', 'a.csv': 'old', 'a.html': 'old' });
  const ran = box.shell(`ulimit -f 1; turnlog ${SIMULATE} --games 60 --keep k --force --csv a.csv --html a.html`);
  expect(ran).toMatchObject({ status: 2, stdout: containing('games, seed s') });
  expect(ran.stderr.match(/^\S+(?=: cannot write it)/gm)).toEqual(['k/00.jsonl', 'a.csv', 'a.html']);
  expect(['k/00.jsonl', 'a.csv', 'a.html'].map(box.read)).toEqual(['old', 'old', 'old']);
  expect(readdirSync(box.cwd, { recursive: true }).length).toBe(4);
});

test.each(['--html', '--csv', '--keep'])('simulate plays nothing if it cannot write %s', async (flag) => {
  const ran = await sandbox({ file: '' }).run(`${SIMULATE} ${flag} file/x`);
  expect(ran).toMatchObject({ status: 2, stdout: '', stderr: containing('file/x: cannot write it') });
  expect(ran.stderr).not.toContain('Played');
});

test.each([
  ['check pig.ts --runs 3 --bail --seed s', /FAILED: No rule throws.*could not be saved.*--seed s/s],
  ['explore pig.ts --depth 3 --json', /"record": null/],
  ['simulate pig.ts --games 2 --workers 1 --seed s', /FAILED: No rule throws.*2 games, seed s/s],
])('%s prints a failure that it cannot save', async (command, result) => {
  expect(await sandbox({ 'pig.ts': THROWING, file: '' }).run(`${command} --out file/x`)).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(result),
    stderr: containing('cannot write it'),
  });
});

test('a replaced record keeps its mode, its owner, its links and its neighbours', async () => {
  const box = withOldRecord();
  box.write('g.jsonl.part', 'mine');
  chmodSync(box.path('g.jsonl'), 0o662);
  if (process.getuid!() === 0) chownSync(box.path('g.jsonl'), 1234, 5678);
  symlinkSync('g.jsonl', box.path('link'));
  const { mode, uid, gid } = statSync(box.path('g.jsonl'));
  expect((await box.run('migrate link --in-place --game pig.ts')).stdout).toContain('migrated');
  expect(statSync(box.path('g.jsonl'))).toMatchObject({ mode, uid, gid });
  expect([lstatSync(box.path('link')).isSymbolicLink(), box.read('g.jsonl.part')]).toEqual([true, 'mine']);
});

test('a page is no more open than the record in it', async () => {
  const box = sandbox();
  await box.run(`${PLAY} --max-steps 4 --out g.jsonl`);
  chmodSync(box.path('g.jsonl'), 0o600);
  expect(box.shell('umask 022; turnlog web g.jsonl --out page.html').status).toBe(0);
  expect(statSync(box.path('page.html')).mode & 0o777).toBe(0o600);
});

test('a pipe, or the file that the output goes to, is written to and not replaced', () => {
  const box = sandbox();
  box.shell(`mkfifo pipe; timeout 60 cat pipe > page & turnlog web --out pipe; wait
    turnlog ${SIMULATE} --games 1 --csv /dev/stdout > both`);
  expect(statSync(box.path('pipe')).isFIFO()).toBe(true);
  expect(box.read('page')).toMatch(/^<!doctype html>/i);
  expect(box.read('both')).toMatch(/^game,seed.*\n0,s\/0,[^]*1 game, seed s/);
});

test('--keep --force names the older records that it leaves', async () => {
  const box = sandbox({ 'k/0.jsonl': '', 'k/07.jsonl': '', 'k/variant/0.jsonl': '', 'k/notes.txt': '' });
  expect(await box.run(`${SIMULATE} --games 2 --keep k --force`)).toMatchObject({
    status: 0,
    stderr: containing('k still holds 2 older records, not of this run: k/07.jsonl, k/variant/0.jsonl\n'),
  });
});

test('nothing truncates a descriptor that appends, or renames over an open file, as Windows forbids', async () => {
  const box = withOldRecord();
  await box.run(`${PLAY} --max-steps 40 --out torn`);
  box.write('torn', `${box.read('torn')}{"dec`);
  // esbuild would look for its Windows program.
  const windows = `ESBUILD_BINARY_PATH="${ROOT}node_modules/@esbuild/${process.platform}-${process.arch}/bin/esbuild" "${process.execPath}" --import "${ROOT}test/support/windows-files.js" "${MAIN}"`;
  const commands = [
    'resume torn --auto --max-steps 50',
    `${PLAY} --max-steps 9 --out torn --force`,
    'migrate g.jsonl --in-place --game pig.ts',
  ];
  const ran = box.shell(commands.map((command) => `${windows} ${command}`).join(' && '));
  expect(ran).toMatchObject({ status: 0, stdout: expect.stringMatching(/Saved 50 steps.*Saved 9 steps.*migrated/s) });
});
