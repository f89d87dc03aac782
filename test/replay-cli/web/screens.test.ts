// What is on the screen is right, and within reach.
import { afterAll, describe, expect, test } from 'vitest';
import {
  closeBrowser,
  counterWith,
  drop,
  exported,
  figureOf,
  knightsBegun,
  menu,
  picking,
  press,
  saveTo,
  shows,
} from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { jsonLines, projectFile } from '../../support/play.js';

afterAll(closeBrowser);

const example = projectFile('logs/monopoly/example.jsonl');
const SIZES = [
  { width: 1366, height: 650 },
  { width: 390, height: 664 },
  { width: 844, height: 390 },
];

const offScreen = (page, selectors) =>
  page.evaluate(
    (all) =>
      all.filter((selector) => {
        const { top, left, right, bottom } = document.querySelector(selector).getBoundingClientRect();
        return top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
      }),
    selectors,
  );

describe.runIf(needs('chromium'))('the screens', () => {
  test('Knights fits each screen as the phone is turned, and is played, inspected and swiped by touch', async () => {
    const page = await knightsBegun(sandbox(), { viewport: SIZES[1], touch: true });
    await page.getByRole('button', { name: '1 right:' }).tap();
    await page.locator('[data-cell="1,0"]').tap({ force: true });
    await shows(page, '1,0: wall');
    for (const size of SIZES) {
      await page.setViewportSize(size);
      await expect.poll(() => offScreen(page, ['.board', '.team', '.orders', '.story li'])).toEqual([]);
    }
    const window = () => page.locator('.board').getAttribute('viewBox');
    const [before, { x, y }] = [await window(), await page.locator('.board').boundingBox()];
    const session = await page.context().newCDPSession(page);
    for (const [type, by] of [['touchStart', 300], ['touchMove', 200], ['touchMove', 10], ['touchEnd']])
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: by ? [{ x: x + by, y: y + 100 }] : [] });
    await expect.poll(window).not.toBe(before);
    for (let look = 0; look < 20; look++) await page.keyboard.press('Control+ArrowDown');
    expect([await figureOf(page, 'Turn'), await page.locator('[data-cell]').count()]).toEqual(['2', 8]);
  });

  test('Load starts Knights with a fresh look, and a teleport that was tried shows its target', async () => {
    const setup = {
      need: 1,
      knights: Array.from({ length: 5 }, () => ({ kind: 'ordinary' })),
      map: ['St.....L'],
      cells: { t: { kind: 'teleport', x: 4, y: 0 } },
    };
    const box = sandbox({ 'setup.json': JSON.stringify(setup) });
    const page = await knightsBegun(box, { flags: '--setup setup.json' });
    await saveTo(page, box, 'a');
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('1');
    await page.locator('[data-cell="1,0"]').click({ force: true });
    await shows(page, '1,0: teleport, to 4,0');
    await menu(page, 'Program', 'Load');
    await picking(page, box.path('a.jsonl'), () => press(page, 'Leave it'));
    await shows(page, 'Pick a cell to inspect it.');
    expect(await page.locator('.mark').count()).toBe(0);
  });

  test('Monopoly shows 40 tiles and every player, and refuses a blank name', async () => {
    const { tiles, players } = jsonLines(example)[0].setup;
    const many = (length, items) =>
      Array.from({ length }, (_, at) => ({ ...items[at % items.length], name: `Name ${at}` }));
    const box = sandbox({ 'setup.json': JSON.stringify({ tiles: many(40, tiles), players: many(14, players) }) });
    const page = await exported(box, '--game monopoly --setup setup.json', { viewport: SIZES[0] });
    await page.getByLabel('Name of player 2', { exact: true }).fill('  ');
    await press(page, 'Begin');
    await page.getByLabel('Name of player 2', { exact: true }).fill('Bo');
    await press(page, 'Begin');
    await expect.poll(() => page.locator('.u-legend .u-series').count()).toBe(15);
    await expect.poll(() => offScreen(page, ['.middle', '.tile', '.tile:last-child'])).toEqual([]);
  });

  test('a file of another kind is named, a long error opens at its top, and Back closes a dialog', async () => {
    const box = sandbox({ 'a.jsonl': example, 'bad.config': 'TaxTil B 1\n'.repeat(90) });
    const page = await exported(box, '', { hash: '#%' });
    for (const [file, kind] of [
      ['knights/every-cell.map', 'a map for Knights'],
      ['monopoly/tiles.config', 'a board for Monopoly'],
    ]) {
      await drop(page, ['dropped', projectFile(`test/cases/${file}`)]);
      await shows(page, `dropped: this is ${kind}.`);
      await press(page, 'OK');
    }
    await page.getByRole('link', { name: 'Monopoly' }).click();
    await picking(page, box.path('a.jsonl'), () => press(page, 'Tiles file…'));
    await shows(page, 'a.jsonl: this is a saved game.');
    await press(page, 'OK');
    await picking(page, box.path('bad.config'), () => press(page, 'Tiles file…'));
    await shows(page, 'bad.config:1:');
    expect(
      await page.evaluate(() => [...document.querySelectorAll('dialog, dialog pre')].map(({ scrollTop }) => scrollTop)),
    ).toEqual([0, 0]);
    await page.goBack();
    await expect.poll(() => page.locator('dialog').count()).toBe(0);

    await drop(page, ['a.jsonl', example]);
    for (let twice = 0; twice < 2; twice++) {
      await page.getByRole('spinbutton').fill('500');
      await page.keyboard.press('Enter');
      expect(await page.getByRole('spinbutton').inputValue()).toBe('96');
    }
  });

  test("a user's picture is played by click and by key, against a bot from a module, and its text stays text", async () => {
    const rules = projectFile('docs/examples/tic-tac-toe.ts').replace("['X', 'O']", "['<b>X', 'O']");
    const box = sandbox({ 'game.ts': rules, 'last.mjs': 'export default (view, legal) => legal.at(-1);' });
    const page = await exported(box, '--game game.ts --bot 1=last.mjs');
    await press(page, 'Begin a game');
    const square = (name) => page.locator('.drawing').getByRole('button', { name });
    await square('1').click();
    await shows(page, 'O marks 9');
    expect([await square('1').count(), await page.locator('.drawing text').first().textContent()]).toEqual([0, '<b>X']);
    await square('2').press('Enter');
    await shows(page, 'O marks 8');
    await page.reload();
    await page.getByText('Who plays').click();
    expect(await page.locator('.seats select').last().inputValue()).toBe('last.mjs');
    await square('3').press('Space');
    await shows(page, '<b>X wins.');
  });

  test('a bot from the flags plays Knights', async () => {
    const page = await knightsBegun(sandbox(), { flags: '--bot 0=default' });
    await page.getByLabel('Pace').selectOption('Fast');
    await shows(page, 'You have won!');
  });

  test('a game that needs a setup says how to give one', async () => {
    const validate = "(value) => (value.goal ? { value } : { issues: [{ message: 'is missing', path: ['goal'] }] })";
    const box = sandbox({
      'game.mjs': counterWith(
        `setup: { '~standard': { version: 1, vendor: 'test', validate: ${validate} } }, render: (view, { goal }) => 'Goal ' + goal,`,
      ),
      'setup.json': '{ "goal": 7 }',
    });
    const page = await exported(box, '--game game.mjs', { hash: '#counter' });
    await shows(page, 'This game needs a setup.');
    await picking(page, box.path('setup.json'), () => press(page, 'Setup file…'));
    await press(page, 'Begin a game');
    await shows(page, 'Goal 7');
  });
});
