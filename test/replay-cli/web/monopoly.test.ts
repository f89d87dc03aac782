import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, exported, press, saveTo, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';

afterAll(closeBrowser);

/** WCAG's contrast of white on a colour such as `rgb(1, 2, 3)`. */
function contrastOfWhiteOn(colour) {
  const [red, green, blue] = colour
    .match(/\d+/g)
    .map((part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4));
  return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
}

describe.runIf(needs('chromium'))('Monopoly in the browser', () => {
  test("a person rolls their own die, even at the fastest pace, and the record is the terminal's", async () => {
    const players = ['passive', 'human', 'passive'].map((kind, seat) => ({ kind, name: `P${seat}`, money: 9 }));
    const box = sandbox({
      'setup.json': JSON.stringify({ tiles: [{ kind: 'plain', name: 'A' }], players, maxTurns: 8 }),
    });
    const page = await exported(box, '--game monopoly --setup setup.json', { touch: true });
    await page.getByLabel('Seed').fill('1');
    await press(page, 'Begin');
    await page.getByLabel('Pace').selectOption('Fast');
    for (const turn of [2, 5, 8]) {
      await shows(page, `Turn ${turn}: P1 is up`);
      if (turn === 5) await page.reload();
      await page.getByRole('button', { name: 'Roll' }).tap();
    }
    await shows(page, 'No winner');
    expect(await page.locator('.middle').innerText()).toMatch(/P1 rolls \d/);
    await saveTo(page, box, 'page');
    await box.run('play monopoly --setup setup.json --seed 1 --out terminal.jsonl');
    expect((await box.run('diff page.jsonl terminal.jsonl')).status).toBe(0);
  });

  test("white can be read on each player's colour", async () => {
    const page = await exported(sandbox(), '', { hash: '#monopoly' });
    await press(page, 'Begin');
    await page.locator('.players').waitFor();
    const colours = await page
      .locator('.players .token')
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).backgroundColor));
    expect([colours.length, colours.filter((colour) => contrastOfWhiteOn(colour) < 4.5)]).toEqual([6, []]);
  });
});
