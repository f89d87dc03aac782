import { afterAll, describe, expect, test } from 'vitest';
import {
  closeBrowser,
  figureOf,
  menu,
  openPage,
  picking,
  press,
  saveTo,
  served,
  shows,
} from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { jsonLines, projectFile } from '../../support/play.js';

const ordersIn = (text) => jsonLines(text).flatMap(({ decision }) => decision ?? []);

const map = projectFile('test/cases/knights/every-cell.map');

afterAll(closeBrowser);

async function begun(box, name = 'First Steps', options = {}) {
  const page = await openPage(`${await served(box)}#knights`, options);
  await menu(page, 'Program', 'New game');
  await page.getByLabel(name).check();
  await press(page, 'Begin');
  return page;
}

describe.runIf(needs('chromium'))('Knights in the browser', () => {
  test('a map from a file is won by mouse, and the saved game verifies', async () => {
    const box = sandbox({ 'my.map': map });
    const page = await openPage(await served(box));
    await page.getByRole('link', { name: 'Knights' }).click();
    await menu(page, 'Program', 'New game');
    await picking(page, box.path('my.map'), () => press(page, 'Map file…'));
    const orders = projectFile('test/cases/knights/game.decisions').trim().split('\n');
    for (const order of orders) {
      if (order === 'wait') await press(page, 'Wait');
      else if (order.startsWith('option')) await menu(page, 'Options', 'Short jump');
      else {
        await page.getByRole('button', { name: `Knight ${order[0]},` }).click();
        await page.getByRole('button', { name: `${order}:` }).click();
      }
    }
    await shows(page, 'You have won!');
    await saveTo(page, box, 'won');
    expect([ordersIn(box.read('won.jsonl')), (await box.json('verify won.jsonl')).records[0].status]).toEqual([
      orders,
      'ok',
    ]);
  });

  test('a bundled map is won by keys, with a reload half way', async () => {
    const page = await begun(sandbox(), 'Tooth and Brick');
    for (const [index, order] of ordersIn(projectFile('logs/knights/tooth-and-brick.jsonl')).entries()) {
      if (index === 40) await page.reload();
      const [knight, direction] = order.split(' ');
      await page.keyboard.press(knight);
      await page.keyboard.press(`Arrow${direction[0].toUpperCase()}${direction.slice(1)}`);
    }
    await shows(page, 'You have won!');
    expect(await figureOf(page, 'In the lair')).toBe('3');
  });

  test('each menu item', async () => {
    const box = sandbox({ 'bad.jsonl': 'junk\n' });
    const page = await openPage(`${await served(box)}#knights`);
    expect(await page.locator('.board').count()).toBe(0);
    await menu(page, 'Options', 'Show renewals');
    await menu(page, 'Program', 'New game');
    await press(page, 'Begin');
    for (const item of ['Move right', 'Move down', 'Move left', 'Move right', 'Move up', 'Wait'])
      await menu(page, 'Orders', item);
    await menu(page, 'Orders', 'Knight 2');
    expect(await figureOf(page, 'Selected')).toBe('eater 2, 0/3 teeth, at 1,1');
    for (const number of [3, 4, 5]) await menu(page, 'Orders', `Knight ${number}`);
    await shows(page, 'Knight 5 is still waiting');
    await menu(page, 'Orders', 'Knight 1');
    await menu(page, 'Options', 'Show production');
    for (const [item, text] of [
      ['Rules', 'The jumper leaps'],
      ['About', JSON.parse(projectFile('package.json')).version],
    ]) {
      await menu(page, 'Help', item);
      await shows(page, text);
      await page.keyboard.press('Escape');
    }
    await saveTo(page, box, 'half.jsonl');
    await press(page, 'Wait');

    await menu(page, 'Program', 'Restart');
    await press(page, 'Cancel');
    expect(await figureOf(page, 'Turn')).toBe('8');
    await menu(page, 'Program', 'Restart');
    await press(page, 'Leave it');
    await saveTo(page, box, 'again.jsonl');
    expect(jsonLines(box.read('again.jsonl'))).toMatchObject([
      { setup: { options: { 'show-renewals': false, 'show-production': false } } },
      { through: 1 },
    ]);

    await picking(page, box.path('bad.jsonl'), () => menu(page, 'Program', 'Load'));
    await shows(page, (await box.run('verify bad.jsonl')).stderr.trim());
    await press(page, 'OK');
    expect(await figureOf(page, 'Turn')).toBe('1');

    await menu(page, 'Program', 'Surrender');
    await press(page, 'Surrender');
    await shows(page, 'You have lost');
    await menu(page, 'Program', 'Load');
    await picking(page, box.path('half.jsonl'), () => press(page, 'Leave it'));
    await expect.poll(() => figureOf(page, 'Turn')).toBe('7');
    await menu(page, 'Program', 'Quit');
    await shows(page, 'Open a record');
  });

  test('the menus work by keyboard alone', async () => {
    const page = await openPage(`${await served(sandbox())}#knights`);
    for (const key of ['Tab', 'Tab', 'Enter', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await shows(page, 'Thunder Halls');
    await page.keyboard.press('Enter');
    await shows(page, 'Knight 1 enters');
  });

  test('a right click inspects, a click on a knight selects, and no unseen cell is in the DOM', async () => {
    const page = await begun(sandbox());
    await page.keyboard.press('ArrowRight');
    await page.getByRole('img', { name: 'Knight 2 at' }).click();
    await page.locator('[data-cell="1,0"]').click({ button: 'right', force: true });
    expect([await figureOf(page, 'Selected'), await page.locator('.note').innerText()]).toEqual([
      expect.stringContaining('eater 2'),
      '1,0: wall',
    ]);
    const cells = await page.locator('[data-cell]').evaluateAll((all) => all.map((cell) => cell.dataset.cell));
    expect(cells.join(' ')).toBe('1,0 2,0 0,1 1,1 2,1 3,1 1,2 2,2');
    expect(await page.locator('#app').innerHTML()).not.toMatch(/#S\.\.\.#|dentist|teleport at/);
  });

  test('the page says so if the storage is full or off, and plays on', async () => {
    const before = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }";
    const page = await begun(sandbox(), 'First Steps', { before });
    await page.keyboard.press('w');
    await shows(page, 'storage is full or off');
    expect(await figureOf(page, 'Turn')).toBe('2');
  });
});
