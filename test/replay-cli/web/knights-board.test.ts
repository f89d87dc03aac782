// Looking at the board of Knights, at a desk and on a phone.
import { afterAll, describe, expect, test } from 'vitest';
import {
  closeBrowser,
  drop,
  figureOf,
  knightsOn,
  menu,
  middleOf,
  press,
  saveTo,
  shows,
} from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';

afterAll(closeBrowser);

const PHONE = { viewport: { width: 360, height: 640 }, touch: true };

const windowOf = (page) => page.locator('.board').getAttribute('viewBox');
const dot = (page, order) => middleOf(page.getByRole('button', { name: `${order}:` }));

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

describe.runIf(needs('chromium'))('the board of Knights', () => {
  test.each([false, true])('a click on a mine closes the menu, and no more (touch: %s)', async (touch) => {
    const page = await knightsOn({ map: ['S*.L'] }, { touch });
    const mine = await dot(page, '1 right');
    await press(page, 'Help');
    await (touch ? page.touchscreen.tap(...mine) : page.mouse.click(...mine));
    await page.getByRole('menu').waitFor({ state: 'detached' });
    expect([await figureOf(page, 'Turn'), await figureOf(page, 'Alive')]).toEqual(['1', '5']);
  });

  test('a finger inspects under a knight and under a dot, and swipes', async () => {
    const page = await knightsOn({ map: ['S*.L'] }, PHONE);
    await page.getByRole('img', { name: 'Knight 1 at' }).tap();
    await shows(page, '0,0: start');
    const [x, y] = await dot(page, '1 right');
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    await page.waitForTimeout(700);
    await touch('touchEnd');
    await shows(page, '1,0: mine');
    await touch('touchStart', { x, y });
    await touch('touchMove', { x: x - 50, y });
    await touch('touchEnd');
    await expect.poll(() => windowOf(page)).toBe('-100 -150 350 350');
    expect(await figureOf(page, 'Turn')).toBe('1');
  });

  test('Ctrl with an arrow starts from the knight, and the wheel scrolls', async () => {
    const page = await knightsOn({ map: ['S......L'] });
    await keys(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Control+ArrowRight');
    await shows(page, '4,0: floor');
    await keys(page, 'Control+ArrowLeft');
    await shows(page, '3,0: floor');
    await page.locator('.board').hover();
    await page.mouse.wheel(-100, 0);
    await expect.poll(() => windowOf(page)).toBe('-250 -300 650 650');
  });

  test('the window stays with a knight who dies, until the next order, and he keeps his number', async () => {
    const page = await knightsOn({ map: ['S.........*L'] });
    await keys(page, ...Array(10).fill('ArrowRight'));
    await shows(page, 'Knight 1 has died. Knight 2 is selected.');
    expect(await page.locator('[data-cell="10,0"]').count()).toBe(1);
    expect(await page.locator('.team svg text').allTextContents()).toEqual(['1', '2', '3', '4', '5']);
    await keys(page, 'ArrowRight');
    await page.getByRole('img', { name: 'Knight 2 at 1,0' }).waitFor();
    await expect.poll(() => windowOf(page)).toBe('-250 -300 650 650');
  });

  test.each([{}, PHONE])('large loads fit, and the ending leaves the board free and closes (%j)', async (screen) => {
    const knights = Array.from({ length: 5 }, () => ({ kind: 'builder', load: 999_999, max: 1_000_000 }));
    const page = await knightsOn({ map: ['SL'], knights }, screen);
    await keys(page, 'ArrowRight');
    await shows(page, 'You have won!');
    const overflows = await page
      .locator('.team button')
      .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
    expect(overflows).toEqual([0, 0, 0, 0, 0]);
    expect(await page.locator('.team svg text').first().textContent()).toBe('1');
    const [board, ending] = await Promise.all(['.board', '.ending'].map((part) => page.locator(part).boundingBox()));
    expect(ending.x >= board.x + board.width || ending.y >= board.y + board.height).toBe(true);
    expect(ending.y + ending.height).toBeLessThanOrEqual(page.viewportSize().height);
    await press(page, 'Close');
    await page.locator('.ending').waitFor({ state: 'detached' });
  });

  test('Enter closes a message, and a game that has just been saved is left without a question', async () => {
    const page = await knightsOn({ map: ['S..L'] });
    await menu(page, 'Help', 'Rules');
    await shows(page, 'a right click or a long press');
    await keys(page, 'Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await drop(page, ['bad.jsonl', 'junk']);
    await shows(page, 'That did not work');
    await keys(page, 'Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await saveTo(page, sandbox(), 'game');
    await menu(page, 'Program', 'Quit');
    await shows(page, 'Open a record');
  });
});
