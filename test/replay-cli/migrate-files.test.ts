import { chmodSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIGHT_PIG, sandbox } from '../support/cli.js';

const newer = (changed) =>
  `import old from './pig.ts';\n${changed.replace('export default', 'const pig =')}\nexport default { ...pig, version: 2, previous: [old] };`;

/** Ann rolls 3, 3 and 4, and wins. Version 2 is the same in `same.ts`, and in `other.ts` her third roll has another event. */
async function finished() {
  const box = sandbox({
    'pig.ts': LIGHT_PIG,
    'same.ts': newer(LIGHT_PIG),
    'other.ts': newer(LIGHT_PIG.replace("emit({ type: 'rolled'", '$&, ...(state.pot > 3 && { big: true })')),
    setup: '{"goal":10}',
    draws: '3 3 4',
  });
  await box.run('play pig.ts --setup setup --draws draws --out games/a.jsonl', 'roll\nroll\nroll\nhold\n');
  return box;
}

const modeOf = (box, file) => statSync(box.path(file)).mode & 0o777;

test('a finished game whose steps change keeps its original, which is no more open than it was', async () => {
  const box = await finished();
  const old = box.read('games/a.jsonl');
  expect(old).toContain('"outcome"');
  chmodSync(box.path('games/a.jsonl'), 0o600);
  const { status, stdout } = box.shell('umask 022; turnlog migrate games --game other.ts --in-place');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/From step 3 on[^]*kept as games\/a.jsonl.original/)]);
  expect([box.read('games/a.jsonl.original'), modeOf(box, 'games/a.jsonl.original')]).toEqual([old, 0o600]);
});

test('the original is kept when --out leads back to the record through a link', async () => {
  const box = await finished();
  const old = box.read('games/a.jsonl');
  symlinkSync('games', box.path('link'));
  await box.run('migrate games --game other.ts --out link --force');
  expect(box.read('games/a.jsonl.original')).toBe(old);
});

test('a game whose steps stay needs no original, unless they have no digests', async () => {
  const box = await finished();
  box.write('games/b.jsonl', box.read('games/a.jsonl').replaceAll(/^{"through".*\n/gm, ''));
  const { records } = await box.json('migrate games --game same.ts --in-place');
  expect(records.map(({ status, changedFrom, original }) => [status, changedFrom, original])).toEqual([
    ['migrated', undefined, undefined],
    ['migrated', 1, 'games/b.jsonl.original'],
  ]);
});

test('the copies of migrate and resume are no more open than the record', async () => {
  const box = await finished();
  chmodSync(box.path('games/a.jsonl'), 0o600);
  box.shell(`umask 022; turnlog migrate games --game same.ts --out new
    turnlog resume games/a.jsonl --game pig.ts --at 1 --out branch`);
  expect([modeOf(box, 'new/a.jsonl'), modeOf(box, 'branch')]).toEqual([0o600, 0o600]);
});

test('a good record whose target is taken is not called unreadable', async () => {
  const box = await finished();
  box.write('new/a.jsonl', 'mine');
  expect(await box.run('migrate games --game same.ts --out new')).toMatchObject({
    status: 2,
    stdout: 'notWritten   games/a.jsonl\n',
    stderr: 'new/a.jsonl: this file exists. Overwrite it with --force.\n',
  });
  expect(box.read('new/a.jsonl')).toBe('mine');
  expect((await box.run('migrate gone.jsonl --in-place')).stdout).toBe('unreadable   gone.jsonl\n');
});
