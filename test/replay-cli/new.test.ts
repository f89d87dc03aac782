import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';

test('the new game has the name of its file, and passes a strict check', () => {
  const box = sandbox();
  expect(box.run(['new', "games/Ann's race"]).stdout).toMatch(/play .*\n.*check .*\n.*web /);
  expect(box.run(['check', "games/Ann's race.ts", '--strict'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Ann-s-race: every law holds'),
  });
});

test.each([
  ['mine.ts', 'overwrites nothing'],
  ['mine', 'overwrites nothing'],
  ['mine.js', 'TypeScript'],
])('new %s is refused', (file, cause) => {
  const box = sandbox({ 'mine.ts': 'mine' });
  expect(box.run(`new ${file}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect([box.read('mine.ts'), box.has('mine.js')]).toEqual(['mine', false]);
});
