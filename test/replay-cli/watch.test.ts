import { afterAll, expect, test } from 'vitest';
import { closeBrowser, counterWith, openPage, press, served, shows } from '../support/browser.js';
import { needs, sandbox, until } from '../support/cli.js';

afterAll(closeBrowser);

const RULES = counterWith(
  `decide: (state, by, { emit }) => void emit({ type: 'added', by: by * FACTOR }),
  render: ({ total }) => 'Total ' + total,
  invariants: { 'the total is whole': ({ total }) => Number.isInteger(total) },`,
  "import { FACTOR } from './factor.mjs';",
);

async function boxWithRecord() {
  const box = sandbox({ 'game.mjs': RULES, 'factor.mjs': 'export const FACTOR = 1;', 'old.mjs': counterWith() });
  await box.run('play game.mjs --out a.jsonl', '1\n1\n1\n');
  return box;
}

test.each([
  ['check game.mjs --runs 5 --workers 1', 'the total is whole'],
  ['verify a.jsonl --game game.mjs', 'step 1'],
  ['diff a.jsonl --game old.mjs --with-game game.mjs', 'first differ at step 1'],
])('%s --watch runs again when an import changes, also after a syntax error', async (command, found) => {
  const box = await boxWithRecord();
  const running = box.start(`${command} --watch`);
  await until(() => expect(running.output).toContain('Exit status 0'));
  box.write('factor.mjs', 'export const FACTOR = ;');
  await until(() => expect(running.output).toMatch(/factor\.mjs:1: Unexpected[^]*Exit status 2/));
  box.write('factor.mjs', 'export const FACTOR = 0.25;');
  await until(() => expect(running.output).toMatch(new RegExp(`${found}[^]*Exit status 1`)));
});

test('--watch needs a module', async () => {
  expect(await sandbox().run('check monopoly --watch')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('rules of your own'),
  });
});

test.runIf(needs('chromium'))('the page keeps its step, and shows the game under the new rules', async () => {
  const box = await boxWithRecord();
  const page = await openPage(await served(box, ['a.jsonl', '--game', 'game.mjs', '--watch']));
  await page.getByLabel('Scrub').fill('2');
  await shows(page, 'Total 2');
  box.write('factor.mjs', 'export const FACTOR = ;');
  await shows(page, 'factor.mjs:1: Unexpected');
  box.write('factor.mjs', 'export const FACTOR = 0.5;');
  await shows(page, 'step 1 differs from the recording');
  expect([await page.getByLabel('Scrub').inputValue(), await page.locator('.rendered').innerText()]).toEqual([
    '2',
    'Total 1',
  ]);

  await page.goto(`${page.url()}#counter`);
  for (const button of ['Begin a game', '2', '1']) await press(page, button);
  await shows(page, 'Total 1.5');
  box.write('factor.mjs', 'export const FACTOR = 0.25;');
  await shows(page, 'Total 0.75');
  await shows(page, 'played again from its decisions, as far as step 2');
});
