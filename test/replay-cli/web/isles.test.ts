import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, exported, press, shows } from '../../support/browser.js';
import { needs, ROOT, sandbox } from '../../support/cli.js';

afterAll(closeBrowser);

describe.runIf(needs('chromium'))('Isles in the browser', () => {
  test('on a phone, 54 sites are no wall of buttons, and are picked by touch or by key', async () => {
    const flags = `--game ${ROOT}test/isles/isles.ts --bot 1=default --bot 2=default --bot 3=default`;
    const page = await exported(sandbox(), flags, { viewport: { width: 390, height: 664 }, touch: true });
    const sites = page.locator('.drawing').getByRole('button');
    await press(page, 'Begin a game');
    await shows(page, 'Found a town');
    expect([await sites.count(), await page.locator('.decisions button:visible').count()]).toEqual([54, 0]);
    await sites.nth(20).tap();
    await shows(page, 'Ann builds a town at 20.');
    await page.getByLabel('Pace').focus();
    for (const key of ['Shift+Tab', 'Enter']) await page.keyboard.press(key);
    await shows(page, 'Ann builds a road');
  });
});
