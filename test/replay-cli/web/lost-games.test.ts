// No game is lost or overwritten, and a reload forgets nothing.
import { afterAll, describe, expect, test } from 'vitest';
import {
  closeBrowser,
  drop,
  exported,
  figureOf,
  knightsBegun,
  menu,
  picking,
  press,
  shows,
} from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

const example = projectFile('logs/monopoly/example.jsonl');
const turnIs = (page, turn) => expect.poll(() => figureOf(page, 'Turn')).toBe(String(turn));

describe.runIf(needs('chromium'))('no game is lost', () => {
  test('an older tab cannot overwrite a newer one, and another exported file has a game of its own', async () => {
    const box = sandbox();
    const page = await knightsBegun(box);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await press(other, 'Wait');
    await turnIs(other, 2);
    await shows(page, 'Another tab has played on');
    await page.keyboard.press('w');
    await press(page, 'Go on with that game here');
    await turnIs(page, 2);

    box.write('copy.html', box.read('page.html'));
    await other.goto(page.url().replace('page.html', 'copy.html'));
    await press(other, 'New game…');
    await press(other, 'Begin');
    await turnIs(other, 1);
    await page.reload();
    await turnIs(page, 2);
  });

  test('a game that an exported file of the first release stored still opens', async () => {
    const before = `Object.assign(localStorage, ${projectFile('test/saved/browser-storage.json')})`;
    await shows(await exported(sandbox(), '', { hash: '#monopoly', before }), 'RR, your decision');
  });

  test('Knights keeps its selected knight and its options, and asks before a finished game goes', async () => {
    const page = await knightsBegun(sandbox());
    for (const key of ['ArrowRight', '2', 's']) await page.keyboard.press(key);
    await page.reload();
    expect(await figureOf(page, 'Selected')).toContain('eater 2');
    await page.keyboard.press('x');
    await press(page, 'Surrender');
    await page.reload();
    await menu(page, 'Program', 'Quit');
    await shows(page, 'It is over, but its record is lost');
    await press(page, 'Cancel');
    for (const button of ['New game…', 'Leave it', 'Begin', 'Options']) await press(page, button);
    expect(await page.getByRole('menuitemcheckbox', { name: 'Short jump' }).getAttribute('aria-checked')).toBe('true');
  });

  test('Monopoly loads from its form, offers the last setup again, and holds its bots behind a dialog', async () => {
    const box = sandbox({ 'a.jsonl': example.split('\n')[0].replace('"AA"', '"Zoe"').replace('"human"', '"passive"') });
    const page = await exported(box, '', { hash: '#monopoly' });
    await picking(page, box.path('a.jsonl'), () => menu(page, 'Program', 'Load'));
    await shows(page, 'Zoe');
    await menu(page, 'Program', 'Save');
    const body = () => page.evaluate(() => JSON.stringify(localStorage));
    const before = await body();
    await page.waitForTimeout(1000);
    expect(await body()).toBe(before);
    await press(page, 'Cancel');
    await expect.poll(body, { timeout: 20_000 }).not.toBe(before);
    await page.getByLabel('Pace').selectOption('Paused');
    await page.reload();
    expect(await page.getByLabel('Pace').inputValue()).toBe('Paused');
    await menu(page, 'Program', 'New game');
    await press(page, 'Leave it');
    expect(await page.getByLabel('Name of player 1').inputValue()).toBe('Zoe');
  });

  test('a reload keeps the opened record, the step and the seat', async () => {
    const page = await exported(sandbox(), '');
    await drop(page, ['a.jsonl', example]);
    await page.getByLabel('Scrub').fill('31');
    await page.getByLabel('Seen by').selectOption('BC');
    await page.reload();
    expect([await page.getByLabel('Scrub').inputValue(), await page.locator('option:checked').innerText()]).toEqual([
      '31',
      'BC',
    ]);
  });
});
