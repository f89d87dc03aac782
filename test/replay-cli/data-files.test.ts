// The files that rules read with node:fs are a part of the rules.
import { expect, test } from 'vitest';
import { sandbox, until } from '../support/cli.js';

const rules = (top, goal) => `import fs, { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
const file = new URL('goal.txt', import.meta.url);
${top}
export default {
  name: 'mine', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({ goal: Number(${goal}) }),
  evolve: { ended(state) { state.over = true; } }, decide(_state, _decision, { emit }) { emit({ type: 'ended' }); },
  next: ({ over }) => (over ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: ['end'] }),
  invariants: { 'the goal is small': ({ goal }) => goal < 10 },
};`;

test.each([
  ['as it loads', rules("const goal = await readFile(file, 'utf8');", 'goal')],
  ['during a game', rules('', "readFileSync(file, 'utf8')")],
])('--watch runs again when a file changes that the module reads %s', async (_when, source) => {
  const box = sandbox({ 'g.mjs': source, 'goal.txt': '1' });
  const running = box.start('check g.mjs --runs 1 --workers 1 --watch');
  await until(() => expect(running.output).toContain('Exit status 0'));
  box.write('goal.txt', '11');
  await until(() => expect(running.output).toMatch(/the goal is small[^]*Exit status 1/));
});

test('--watch sees a missing file appear', async () => {
  const box = sandbox({ 'g.mjs': rules("const goal = await fs.promises.readFile(file, 'utf8');", 'goal') });
  const running = box.start('check g.mjs --runs 1 --workers 1 --watch');
  await until(() => expect(running.output).toContain('Exit status 2'));
  box.write('goal.txt', '1');
  await until(() => expect(running.output).toContain('Exit status 0'));
  expect(running.output.match(/Exit status/g)).toHaveLength(2);
});
