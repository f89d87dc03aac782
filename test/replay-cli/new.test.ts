import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';

test('the new game has the name of its file, and passes a strict check', async () => {
  const box = sandbox();
  expect((await box.run(['new', "games/Ann's race"])).stdout).toMatch(/play .*\n.*check .*\n.*web /);
  expect(await box.run(['check', "games/Ann's race.ts", '--strict', '--runs', '20'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Ann-s-race: every law holds'),
  });
});

test.each([
  ['mine.ts', 'overwrites nothing'],
  ['mine', 'overwrites nothing'],
  ['mine.js', 'TypeScript'],
])('new %s is refused', async (file, cause) => {
  const box = sandbox({ 'mine.ts': 'mine' });
  expect(await box.run(`new ${file}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect([box.read('mine.ts'), box.has('mine.js')]).toEqual(['mine', false]);
});
