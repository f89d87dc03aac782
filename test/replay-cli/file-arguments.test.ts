import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { maps } from '../../packages/core/src/games/knights/internal.js';
import { sandbox } from '../support/cli.js';

const PLAY = 'play monopoly --auto --quiet --seed 1';
const containing = (text) => expect.stringContaining(text);

test('a record can come from standard input', async () => {
  const box = sandbox({ '-/other.jsonl': '' });
  await box.run(`${PLAY} --max-steps 9 --out g.jsonl`);
  const record = box.read('g.jsonl');
  expect(box.shell('(sleep 0.5; cat g.jsonl) | turnlog verify -').stdout).toMatch(/^ok +-: 9 steps/);
  expect((await box.run('resume - --out more.jsonl --auto --max-steps 12', record)).stdout).toContain('Saved 12 steps');
  expect([(await box.run('migrate - --out new', record)).status, box.read('new/stdin.jsonl')]).toEqual([0, record]);
  expect(await box.run('diff - -', record)).toMatchObject({ status: 2, stderr: containing('can be read only once') });
});

test('standard input is read among other records, and a device that never ends is refused', async () => {
  const box = sandbox();
  await box.run(`${PLAY} --max-steps 9 --out g.jsonl`);
  expect((await box.run('verify g.jsonl - --workers 2', box.read('g.jsonl'))).stdout).toContain('2 records: 2 ok');
  expect(await box.run(`${PLAY} --tiles /dev/zero`)).toMatchObject({ status: 2, stderr: containing('is 10 MB') });
  expect(box.shell(`cat /dev/zero | turnlog ${PLAY} --tiles -`).stderr).toContain('is 10 MB');
});

test('a game whose map has used up standard input is saved when somebody is asked', async () => {
  expect(await sandbox().run('play knights --map -', Object.values(maps)[0])).toMatchObject({
    status: 0,
    stdout: containing('of an unfinished game'),
  });
});

test.each([
  ['play monopoly --decisions -', 'nonsense', /^-:1: .*nonsense/m],
  ['play monopoly --draws -', '1 2\nx', /^-:2: "x" is not a whole number/m],
  ['play monopoly --setup -', '{\n"a" 1}', /^-:2: not JSON/m],
  ['play monopoly --players -', 'Player 9 Zoe Player 9 Bob', /Zoe rolls/],
  ['play knights --map -', Object.values(maps)[0], /your decision/],
])('%s reads standard input', async (command, input, said) => {
  const { stdout, stderr } = await sandbox().run(`${command} --max-steps 50`, input);
  expect(stdout + stderr).toMatch(said);
});

test.each([
  ['resume -', 'cannot be changed in place'],
  ['migrate - --in-place', 'cannot be changed in place'],
  [`${PLAY} --out -`, '--out cannot write to "-"'],
  ['web --out=-', '--out cannot write to "-"'],
  ['simulate monopoly --csv -', '--csv cannot write to "-"'],
  ['simulate monopoly --keep -', '--keep cannot write to "-"'],
  [`${PLAY} --out --force`, '--out needs a value, but --force follows it'],
  ['simulate monopoly --html --json', '--html needs a value'],
  ['check knights --seed --bail', '--seed needs a value'],
  ['explore knights --map -h', '--map needs a value'],
])('%s is refused, and makes no file', async (command, message) => {
  const box = sandbox();
  expect(await box.run(command)).toMatchObject({ status: 2, stderr: containing(message) });
  expect(readdirSync(box.cwd)).toEqual([]);
});

test('a negative number, and a value that is joined to its flag, are values', async () => {
  const box = sandbox();
  expect((await box.run('play monopoly --auto --max-steps 1 --seed -5 --out=--x')).stdout).toContain('resume ./--x');
  expect(box.read('--x')).toContain('"seed":"-5"');
});

test('control characters in a CSV are spelt out', async () => {
  const box = sandbox({ 'players.config': 'Player 9 "A\u001B[2J\u009B" Player 9 Bob' });
  await box.run('simulate monopoly --games 4 --workers 1 --seed s\u0007 --csv a.csv');
  expect(box.read('a.csv')).toContain(String.raw`score of A\u001b[2J\u009b`);
  expect(box.read('a.csv').replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});
