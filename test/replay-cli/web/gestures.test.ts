// One gesture makes one move, and a key does the same whatever was clicked last.
import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, exported, figureOf, knightsOn, middleOf, press, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

describe.runIf(needs('chromium'))('one gesture, one move', () => {
  test.each([false, true])('a double click makes one move (touch: %s)', async (touch) => {
    const box = sandbox({ 'game.ts': projectFile('docs/examples/tic-tac-toe.ts') });
    const page = await exported(box, '--game game.ts', { hash: '#tic-tac-toe', touch });
    await press(page, 'Begin a game');
    await page.getByText('list its moves').click();
    const at = await middleOf(page.locator('.question button').nth(3));
    if (touch) await Promise.all([page.touchscreen.tap(...at), page.touchscreen.tap(...at)]);
    else await page.mouse.dblclick(...at);
    await shows(page, 'X marks 4');
    expect(await page.locator('.story li').count()).toBe(1);
  });

  test('a held arrow stops when its knight dies', async () => {
    const page = await knightsOn({ map: ['S.1....L'] });
    for (let held = 0; held < 5; held++) await page.keyboard.down('ArrowRight');
    expect([await figureOf(page, 'Alive'), await figureOf(page, 'Turn')]).toEqual(['4', '3']);
  });

  test('space waits after any click, an open menu has the arrows, and a knight beside another can be picked', async () => {
    const page = await knightsOn({ map: ['S......L', '........'] });
    await page.keyboard.press('ArrowRight');
    await page.mouse.click(...(await middleOf(page.getByRole('img', { name: 'Knight 2 at' }))));
    expect(await figureOf(page, 'Selected')).toContain('ordinary 2');
    expect(await page.locator('.dot[aria-label^="2 right"]').count()).toBe(0);
    await page.getByRole('button', { name: 'Knight 1,' }).click();
    await page.keyboard.press('Space');
    await press(page, 'Help');
    for (const key of ['ArrowRight', 'Escape', 'Space']) await page.keyboard.press(key);
    expect([await figureOf(page, 'Turn'), await figureOf(page, 'Selected')]).toEqual(['4', 'ordinary 1, at 1,0']);
  });

  test('in the viewer, Page Down goes on from the slider too, and space plays after a click', async () => {
    const page = await exported(sandbox({ 'a.jsonl': projectFile('logs/monopoly/example.jsonl') }), 'a.jsonl');
    await page.getByLabel('Scrub').fill('20');
    await page.keyboard.press('PageDown');
    await expect.poll(() => page.getByLabel('Scrub').inputValue()).toBe('30');
    await press(page, 'Step back');
    await page.keyboard.press('Space');
    await shows(page, 'Pause');
  });
});
