import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, openPage } from '../../support/browser.js';
import { needs, sandboxWithPig } from '../../support/cli.js';

afterAll(closeBrowser);

describe.runIf(needs('chromium'))("a simulation's page", () => {
  test('names the bots and the setup, signs a gain, says what is left out, and fits a phone', async () => {
    const box = sandboxWithPig({
      'bold.mjs': "export default (_view, _legal, { draw }) => draw(0, 5) ? 'roll' : 'hold';",
    });
    const flags = '--games 200 --with goal=200 --bot 0=./bold.mjs --bot 1=random --count held.points --workers 1';
    await box.run(`simulate pig.ts ${flags} --html report.html`);
    const page = await openPage(`file://${box.path('report.html')}`, { viewport: { width: 360, height: 700 } });
    const text = await page.locator('main').innerText();
    expect(text).toMatch(/Ann: bold\.mjs\sBob: random\s.*"goal": 100[^]*"goal": 200/);
    expect(text).toMatch(/Steps\s+\+\d/);
    expect(text.match(/…and \d+ more values? of held\.points/g)).toHaveLength(3);
    const overflows = await page
      .locator('.figures')
      .evaluateAll((panels) => panels.map((panel) => panel.scrollWidth - panel.clientWidth));
    expect(overflows).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test('does not say that an event never came, when no game could be counted', async () => {
    const box = sandboxWithPig({ 'faulty.mjs': "export default () => 'fly';" });
    await box.run(
      'simulate pig.ts --games 3 --bot 0=./faulty.mjs --with goal=5 --count held.points --workers 1 --html report.html',
    );
    const text = await (await openPage(`file://${box.path('report.html')}`)).locator('main').innerText();
    expect(text).toMatch(/Left out: 3 pairs[^]*No pair is left[^]*Every game failed, so nothing was counted/);
    expect(text).not.toMatch(/No such event|NaN/);
  });
});
