import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, exported, press, shows } from '../../support/browser.js';
import { needs, ROOT, sandbox } from '../../support/cli.js';

afterAll(closeBrowser);

describe.runIf(needs('chromium'))('Isles in the browser', () => {
  test('on a phone, 54 sites are no wall of buttons, and are picked by touch or by key; a form opens in sight', async () => {
    const flags = `--game ${ROOT}test/isles/isles.ts --bot 1=default --bot 2=default --bot 3=default`;
    const page = await exported(sandbox(), flags, { viewport: { width: 390, height: 664 }, touch: true });
    const sites = page.locator('.drawing').getByRole('button');
    await page.getByLabel('Seed').fill('2');
    await press(page, 'Begin a game');
    await shows(page, 'Found a town');
    expect([await sites.count(), await page.locator('.decisions button:visible').count()]).toEqual([54, 0]);
    await sites.nth(20).tap();
    await shows(page, 'Ann builds a town at 20.');
    await page.getByLabel('Pace').focus();
    for (const key of ['Shift+Tab', 'Enter']) await page.keyboard.press(key);
    await shows(page, 'Ann builds a road');
    await page.getByLabel('Pace').selectOption('Fast');
    for (const name of [/^found/, /^road/])
      await page.locator('.drawing').getByRole('button', { name }).first().press('Enter');
    await page.getByRole('button', { name: 'roll' }).press('Enter');
    await page.getByRole('button', { name: /^offer: give / }).press('Enter');
    const { y, height } = await page.locator('.form').boundingBox();
    expect(Math.floor(y + height)).toBeLessThanOrEqual(664);
  });
});
