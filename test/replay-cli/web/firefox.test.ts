// The main flows in Firefox, by mouse and by touch.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { needs, sandbox, until } from '../../support/cli.js';
import { launchFirefox, openTab } from '../../support/firefox.js';
import { projectFile } from '../../support/play.js';

const SCREENS = [
  { width: 1366, height: 650 },
  { width: 390, height: 664, touch: true },
  { width: 844, height: 390, touch: true },
];

describe.runIf(needs('firefox-esr'))('in Firefox', () => {
  let firefox;
  beforeAll(async () => {
    firefox = await launchFirefox();
  });
  afterAll(() => firefox?.close());

  test.each(SCREENS)('at $width × $height, games are played, stored and replayed', async (screen) => {
    const box = sandbox({
      'kuhn.ts': projectFile('docs/examples/kuhn-poker.ts'),
      'a.jsonl': projectFile('logs/monopoly/example.jsonl'),
    });
    await box.run('web a.jsonl --game kuhn.ts --out page.html');
    const { evaluate, hit, key, reload, shows } = await openTab(firefox, `file://${box.path('page.html')}`, screen);
    const press = (text) => hit(`//button[normalize-space()="${text}"]`);
    const goTo = (hash) => evaluate((name) => (location.hash = name), hash);

    await shows('Play on from here');
    await evaluate(() => {
      addEventListener('pointerdown', ({ pointerType }) => (window.lastPointer = pointerType), true);
      const select = document.querySelector('.timeline select');
      select.value = '3';
      select.dispatchEvent(new Event('change', { bubbles: true }));
      select.focus();
    });
    for (const name of ['PageDown', ...Array(5).fill('ArrowRight')]) await key(name);
    await shows('E is for sale');
    expect(await evaluate(() => document.querySelector('option:checked').text)).toBe('BC');
    await press('Play on from here');
    await press('buy');
    await shows('RR buys E');
    expect(await evaluate(() => window.lastPointer)).toBe(screen.touch ? 'touch' : 'mouse');

    await goTo('kuhn-poker');
    for (const text of ['Begin a game', 'I am Ann', 'bet', 'I am Bob', 'pass']) await press(text);
    await shows('Ann wins.');

    await goTo('knights');
    for (const text of ['New game…', 'Begin']) await press(text);
    await hit('//*[starts-with(@aria-label, "1 right")]');
    await hit('//*[@data-cell="1,0"]');
    await shows('1,0: wall');
    await reload();
    await press('Wait');
    await key('ArrowDown');
    await shows('Knight 1 moves to 2,2');
  });

  test('a game is saved to a file that verifies, and loaded from it', async () => {
    const box = sandbox();
    await box.run('web --out page.html');
    const { evaluate, hit, key, picking, shows } = await openTab(
      firefox,
      `file://${box.path('page.html')}#knights`,
      SCREENS[0],
    );
    const press = (text) => hit(`//button[normalize-space()="${text}"]`);
    const story = () => evaluate(() => document.querySelector('.story').innerText);
    for (const text of ['New game…', 'Begin', 'Wait']) await press(text);
    await key('ArrowRight');
    await shows('Knight 1 moves to 2,1');
    const saved = await story();
    await press('Program');
    await press('Save');
    await hit('//dialog//button[.="Save"]');
    const file = join(firefox.downloads, 'knights.jsonl');
    await until(() => expect(readFileSync(file, 'utf8')).toContain('1 right'));
    expect((await box.json(['verify', file])).records).toMatchObject([{ status: 'ok' }]);

    await key('ArrowDown');
    await shows('Knight 1 moves to 2,2');
    for (const text of ['Program', 'Load']) await press(text);
    await picking(file, () => press('Leave it'));
    await until(async () => expect(await story()).toBe(saved));
  });

  test('search plays from its worker in an exported file', async () => {
    const box = sandbox({ 'game.ts': projectFile('docs/examples/tic-tac-toe.ts') });
    await box.run('web --game game.ts --bot 0=search --out page.html');
    const { hit, shows } = await openTab(firefox, `file://${box.path('page.html')}`, SCREENS[0]);
    await hit('//button[normalize-space()="Begin a game"]');
    await shows('X marks');
  });
});
