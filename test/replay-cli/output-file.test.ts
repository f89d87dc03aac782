import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OutputFile, writeWhole } from '../../packages/replay-cli/src/storage/output-file.js';
import { sandbox } from '../support/cli.js';

const real = { ...fs };
const failure = (code) => Object.assign(new Error(code), { code, syscall: 'test' });

function fail(code) {
  throw failure(code);
}

/** Puts `fake` in the place of one of Node's calls, and gives the way to put the real one back. */
function drive(name, fake) {
  const spy = vi.spyOn(fs, name).mockImplementation(fake);
  syncBuiltinESMExports();
  const mend = () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
  onTestFinished(mend);
  return mend;
}

const fillDisk = () =>
  drive('appendFileSync', (file, text) => {
    real.writeSync(file, text.slice(0, 3));
    fail('ENOSPC');
  });

test('an append that fails leaves the file as it was, and can be tried again', async () => {
  const box = sandbox({ g: 'one\n' });
  const file = await OutputFile.reopen(box.path('g'));
  onTestFinished(() => file.close());
  const makeRoom = fillDisk();
  expect(() => file.append('second\n')).toThrow('ENOSPC');
  expect([box.read('g'), file.appendFailed]).toEqual(['one\n', true]);
  makeRoom();
  file.append('second\n');
  expect([box.read('g'), file.appendFailed]).toEqual(['one\nsecond\n', false]);
});

test('half a line that could not be cut off at once goes before the next append', async () => {
  const box = sandbox({ g: 'one\n' });
  const file = await OutputFile.reopen(box.path('g'));
  onTestFinished(() => file.close());
  const mends = [fillDisk(), drive('truncateSync', () => fail('EIO'))];
  expect(() => file.append('second\n')).toThrow('cannot save');
  expect(box.read('g')).toBe('one\nsec');
  for (const mend of mends) mend();
  file.append('second\n');
  expect(box.read('g')).toBe('one\nsecond\n');
});

test.each([
  ['that cannot sync', 'fsyncSync', () => fail('EINVAL')],
  [
    'whose folders cannot be read',
    'openSync',
    (path, flags, mode) =>
      real.statSync(path, { throwIfNoEntry: false })?.isDirectory() ? fail('EACCES') : real.openSync(path, flags, mode),
  ],
])('a game is saved on a drive %s', async (_, name, fake) => {
  const box = sandbox({ old: 'old' });
  drive(name, fake);
  for (const out of ['new', 'old']) {
    const played = await box.run(`play monopoly --auto --quiet --seed 1 --max-steps 9 --force --out ${out}`);
    expect(played).toMatchObject({ status: 0, stdout: expect.stringContaining('Saved 9 steps') });
    expect(box.read(out)).toContain('"through":9');
  }
});

test('a drive that fails to sync keeps the old file', async () => {
  const box = sandbox({ g: 'old' });
  drive('fsyncSync', () => fail('EIO'));
  await expect(writeWhole(box.path('g'), 'new', { force: true })).rejects.toThrow('cannot write it');
  expect([box.read('g'), fs.readdirSync(box.cwd)]).toEqual(['old', ['g']]);
});

test.each([
  [0o600, 0o644, 0o600],
  [0o640, 0o666, 0o640],
  [0o666, 0o600, 0o600],
  [0o444, 0o644, 0o644],
])('a copy is no more open than its source, nor than the file that it replaces (%#)', async (source, old, wanted) => {
  const box = sandbox({ source: '', copy: '' });
  fs.chmodSync(box.path('source'), source);
  fs.chmodSync(box.path('copy'), old);
  await writeWhole(box.path('copy'), 'text', { force: true, copyOf: [box.path('source')] });
  expect(fs.statSync(box.path('copy')).mode & 0o777).toBe(wanted);
});

test.runIf(process.getuid?.() === 0)("what the source's group may read, another group may not", async () => {
  const box = sandbox({ source: '' });
  fs.chownSync(box.path('source'), 0, 5678);
  fs.chmodSync(box.path('source'), 0o640);
  await writeWhole(box.path('copy'), 'text', { copyOf: [box.path('source')] });
  expect(fs.statSync(box.path('copy')).mode & 0o777).toBe(0o600);
});
