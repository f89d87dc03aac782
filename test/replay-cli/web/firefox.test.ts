// The main flows in Firefox, by mouse and by touch. Playwright drives only a Firefox of its own, and Puppeteer any.
import { execSync } from 'node:child_process';
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

const SCREENS = [
  { width: 1366, height: 650 },
  { width: 390, height: 664, hasTouch: true },
  { width: 844, height: 390, hasTouch: true },
];

describe.runIf(needs('firefox-esr'))('in Firefox', () => {
  let browser;
  beforeAll(async () => {
    const executablePath = execSync('command -v firefox-esr', { encoding: 'utf8' }).trim();
    browser = await launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  });
  afterAll(() => browser?.close());

  test.each(SCREENS)('at $width × $height, games are played, stored and replayed', async (screen) => {
    const box = sandbox({
      'kuhn.ts': projectFile('docs/examples/kuhn-poker.ts'),
      'a.jsonl': projectFile('logs/monopoly/example.jsonl'),
    });
    box.run('web a.jsonl --game kuhn.ts --out page.html');
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error));
    onTestFinished(() => page.close());
    await page.setViewport(screen);
    const shows = (text) => page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
    async function hit(selector) {
      const element = await page.waitForSelector(selector);
      // Two quick taps on one spot would be a double tap.
      await new Promise((resolve) => setTimeout(resolve, screen.hasTouch ? 400 : 0));
      await (screen.hasTouch ? element.tap() : element.click());
    }
    const press = (text) => hit(`::-p-xpath(//button[normalize-space()="${text}"])`);
    const goTo = (hash) => page.evaluate((name) => (location.hash = name), hash);

    await page.goto(`file://${box.path('page.html')}`);
    await page.select('.timeline select', '3');
    await page.focus('.timeline select');
    for (const key of ['PageDown', ...Array(5).fill('ArrowRight')]) await page.keyboard.press(key);
    await shows('E is for sale');
    expect(await page.$eval('option:checked', ({ text }) => text)).toBe('BC');
    await press('Play on from here');
    await press('buy');
    await shows('RR buys E');

    await goTo('kuhn-poker');
    for (const text of ['Begin a game', 'I am Ann', 'bet', 'I am Bob', 'pass']) await press(text);
    await shows('Ann wins.');

    await goTo('knights');
    for (const text of ['New game…', 'Begin']) await press(text);
    await hit('[aria-label^="1 right"]');
    await hit('[data-cell="1,0"]');
    await shows('1,0: wall');
    await page.reload();
    await press('Wait');
    await page.keyboard.press('ArrowDown');
    await shows('Knight 1 moves to 2,2');
    expect(faults).toEqual([]);
  });
});
