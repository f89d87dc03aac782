// No edit of the rules under --watch loses a move.
import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, counterWith, openPage, press, served, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

async function watched(rules, flags = []) {
  const box = sandbox({ 'game.ts': rules });
  const page = await openPage(await served(box, ['--game', 'game.ts', '--watch', ...flags]));
  await press(page, 'Begin a game');
  async function edit(newer) {
    const loaded = page.waitForEvent('load');
    box.write('game.ts', newer);
    await loaded;
  }
  return { page, edit };
}

const story = (page) => page.locator('.story ol').innerText();

describe.runIf(needs('chromium'))('under --watch', () => {
  test('a slip that is taken back leaves the game against a bot as it was', async () => {
    const rules = projectFile('docs/examples/tic-tac-toe.ts');
    const { page, edit } = await watched(rules, ['--bot', '1=search']);
    await page.getByLabel('Pace').selectOption('Fast');
    for (const moves of [2, 4]) {
      await page.locator('.drawing').getByRole('button').first().click();
      await expect.poll(() => page.locator('.story li').count(), { timeout: 20_000 }).toBe(moves);
    }
    const before = await story(page);
    await edit(rules.replace('1 - seat', '1 + seat'));
    await shows(page, 'has been put aside');
    await edit(rules);
    await expect.poll(() => story(page)).toBe(before);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('moves under the slip and before it are both kept, until they are given up', async () => {
    const render = "render: ({ total }) => 'Total ' + total,";
    const rules = counterWith(render);
    const { page, edit } = await watched(rules);
    for (const button of ['1', '1', '1', '1']) await press(page, button);
    await shows(page, 'Total 4');

    await edit(counterWith(`${render} decide() { throw new Error('a slip'); },`));
    await shows(page, /as far as step 0\.[^]*a slip/);

    await edit(rules.replace('legal: [1, 2]', 'legal: total ? [2] : [1]'));
    await press(page, '2');
    await shows(page, 'Total 3');
    await page.reload();
    await shows(page, 'Total 3');

    await edit(rules);
    await shows(page, 'Total 4');
    await shows(page, 'has been put aside');
    for (const button of ['Give it up…', 'Give it up']) await press(page, button);
    await page.reload();
    await shows(page, 'Total 4');
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});
