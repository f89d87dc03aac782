import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { LAWS } from '../../../packages/core/src/problem/law-names.js';
import {
  closeBrowser,
  counterWith,
  drop,
  exported,
  menu,
  openPage,
  picking,
  press,
  saveTo,
  served,
  shows,
} from '../../support/browser.js';
import { needs, ROOT, sandbox, sandboxWithPig } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

const example = projectFile('logs/monopoly/example.jsonl');
const MARKUP = '</script><img src=x onerror=alert(1)><!--<script>';

afterAll(closeBrowser);

test('the server answers only to its own name, with only the page', async () => {
  const url = await served(sandbox({ 'secret.txt': 'secret' }));
  const status = (path, headers = {}) =>
    new Promise((resolve) => get(url, { path, headers }, (response) => resolve(response.resume().statusCode)));
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(
    await Promise.all([
      status('/'),
      status('/', { host: 'example.com' }),
      status('/secret.txt'),
      status('/../package.json'),
    ]),
  ).toEqual([200, 403, 404, 404]);
});

describe.runIf(needs('chromium'))('in the browser', () => {
  test("Monopoly is played from the human's seat, on a board from a file", async () => {
    const box = sandbox({ 'tiles.config': 'OwnableTile Road 10 5000\nTaxTile Toll 4000', 'bad.config': 'TaxTil B 1' });
    const page = await openPage(`${await served(box)}#monopoly`);
    await picking(page, box.path('bad.config'), () => press(page, 'Tiles file…'));
    await shows(page, 'bad.config:1: unknown tile "TaxTil". Did you mean TaxTile?');
    await press(page, 'OK');
    await picking(page, box.path('tiles.config'), () => press(page, 'Tiles file…'));
    await shows(page, '2 tiles, from tiles.config');
    for (const seat of [6, 4, 3, 2]) await press(page, `Remove player ${seat}`);
    await page.getByLabel('Name of player 2').fill(MARKUP);
    await page.getByLabel('Seed').fill('1');
    await press(page, 'Begin');
    await page.getByLabel('Pace').selectOption('Fast');
    const wins = page.getByText(`${MARKUP} wins.`).first();
    const move = page.locator('.decisions').getByRole('button', { name: /^(Roll|buy)$/ });
    await expect
      .poll(
        async () => {
          if (await move.isVisible()) await move.dispatchEvent('click', {}, { timeout: 200 });
          return wins.isVisible();
        },
        { timeout: 20_000 },
      )
      .toBe(true);
    await shows(page, `${MARKUP} buys Road`);
    await saveTo(page, box, 'game');
    expect((await box.json('verify game.jsonl')).records).toMatchObject([{ status: 'ok', finished: true }]);
    expect([await page.locator('canvas').count(), await page.locator('img').count()]).toEqual([1, 0]);
  });

  test('a replay is scrubbed, stepped and played, and then played on from', async () => {
    const box = sandbox({ 'a.jsonl': example });
    const page = await openPage(await served(box, ['a.jsonl']));
    await page.getByLabel('Scrub').fill('3');
    await press(page, 'Step forward');
    await shows(page, 'BC buys D for 222');
    expect(await page.locator('.tree ins').allInnerTexts()).toContain('19778');
    await press(page, 'Play');
    await shows(page, 'DA buys F');
    await press(page, 'Pause');
    await page.getByLabel('Scrub').fill('15');
    await press(page, 'Play on from here');
    await press(page, 'pass');
    await saveTo(page, box, 'b');
    expect((await box.json('diff a.jsonl b.jsonl')).first).toMatchObject({ step: 16, cause: 'decision' });

    await page.getByRole('link', { name: 'turnlog' }).click();
    await picking(page, [box.path('a.jsonl'), box.path('b.jsonl')], () => press(page, 'Open a record…'));
    await shows(page, 'decision: another one was made');
    expect([await page.getByLabel('Scrub').inputValue(), await page.locator('mark').allInnerTexts()]).toEqual([
      '16',
      expect.arrayContaining(['≠ buy', '≠ pass']),
    ]);
  });

  test('Play leaves a step that is being typed alone, and space on a list does not start it', async () => {
    const page = await exported(sandbox({ 'a.jsonl': example }), 'a.jsonl');
    await page.clock.install();
    await press(page, 'Play');
    await page.getByRole('spinbutton').selectText();
    await page.getByRole('spinbutton').focus();
    await page.keyboard.type('3');
    await page.clock.runFor(2000);
    await page.keyboard.type('1\n');
    expect(await page.getByLabel('Scrub').inputValue()).toBe('31');
    await page.getByLabel('Seen by').press('Space');
    await page.clock.runFor(2000);
    expect(await page.getByLabel('Scrub').inputValue()).toBe('31');
  });

  test.each([
    { where: 'view', odd: 'card % 2', prompt: "''", marks: ['≠ view', '≠ table', '≠ odd'] },
    { where: 'question', odd: '0', prompt: 'String(card)', marks: ['≠ choices', '≠ 0', '≠ prompt'] },
  ])(
    'a leak in the $where is marked beside its twin, and each failure names its file',
    async ({ odd, prompt, marks }) => {
      const parts = `initial: () => ({ card: 0 }),
      next: ({ card }) => (card ? { kind: 'choice', seat: 0, legal: ['wait'], prompt: 'Now ' + ${prompt} } : { kind: 'auto' }),
      advance: (state, { emit, draw }) => void emit({ type: 'dealt', card: draw(1, 3) }),
      decide() {},
      evolve: { dealt: (draft, { card }) => void (draft.card = card) },
      view: ({ card }) => ({ same: 1, table: { legs: 4, odd: ${odd} } }),
      redact: () => null,
      secrets: { hidden: () => ['card'] },`;
      const box = sandbox({ 'game.mjs': counterWith(parts) });
      const { failures } = await box.json('check game.mjs --runs 30 --max-steps 5 --workers 1');
      box.write('leak.jsonl', box.read(failures.find(({ law }) => law === LAWS.secrets).record));
      const page = await exported(box, 'leak.jsonl --game game.mjs');
      await shows(page, `leak.jsonl: "${LAWS.secrets}" is broken`);
      expect(await page.locator('.tree mark:visible').allInnerTexts()).toEqual([...marks, ...marks]);
    },
  );

  test("a picture's styles and ids are its own", async () => {
    const picture = `picture: (_, { h }) => h('svg', { viewBox: '0 0 9 9' },
      h('style', {}, '* { color: rgb(1, 2, 3) } } body, button { display: none } circle { fill: rgb(4, 5, 6) } .bar { stroke: rgb(7, 8, 9) }'),
      h('circle', { decision: 1, class: 'bar', id: 'dot', r: 4, cx: 4, cy: 4 })),`;
    const page = await exported(sandbox({ 'game.mjs': counterWith(picture) }), '--game game.mjs');
    const styleOf = (selector) =>
      page.locator(selector).evaluate((element) => {
        const { color, fill, stroke } = getComputedStyle(element);
        return { color, fill, stroke };
      });
    const before = await styleOf('header.bar');
    await press(page, 'Begin a game');
    expect(await styleOf('circle')).toEqual({ color: 'rgb(1, 2, 3)', fill: 'rgb(4, 5, 6)', stroke: 'rgb(7, 8, 9)' });
    expect([await styleOf('header.bar'), await page.evaluate(() => document.getElementById('dot'))]).toEqual([
      before,
      null,
    ]);
    await page.locator('circle').press('Enter');
    await shows(page, 'Ann: 1');
  });

  test('every record in logs/ has the same digests as in Node, and a changed one is noticed', async () => {
    const page = await openPage(await served(sandbox()));
    const alertsOf = async (name, text) => {
      await drop(page, [name, text]);
      await page.getByRole('article', { name }).waitFor();
      return page.getByRole('alert').allInnerTexts();
    };
    for (const game of ['monopoly', 'knights']) {
      for (const file of readdirSync(`${ROOT}logs/${game}`))
        expect(await alertsOf(`${game}-${file}`, projectFile(`logs/${game}/${file}`))).toEqual([]);
    }
    expect(await alertsOf('changed', example.replace('"buy"', '"pass"'))).toEqual([
      'changed: step 4 differs from the recording.',
      'changed:5: step 8: seat 3 is asked, not seat 0.',
    ]);
  });

  test("an exported file shows a user's game with no server, one seat's view too", async () => {
    const rules = projectFile('docs/examples/kuhn-poker.ts').replace("'Ann'", JSON.stringify(MARKUP));
    const box = sandbox({ 'kuhn.ts': rules, draws: '2 2' });
    await box.run('play kuhn.ts --draws draws --out g.jsonl', 'bet\n');
    expect((await box.run('web g.jsonl --game kuhn.ts --out bug.html')).status).toBe(0);
    expect(box.read('bug.html')).not.toContain(box.cwd);
    const page = await openPage(`file://${box.path('bug.html')}`);
    await press(page, 'Step forward');
    await shows(page, `${MARKUP} is dealt K.`);
    await page.getByLabel('Seen by').selectOption('Bob');
    await shows(page, `${MARKUP} is dealt a card.`);
    expect(await page.locator('main').innerText()).not.toMatch(/\bK\b|Draws/);
    await press(page, 'Play on from here');
    for (const label of [`I am ${MARKUP}`, 'bet', 'I am Bob', 'bet']) await press(page, label);
    await shows(page, `${MARKUP} wins.`);
    await menu(page, 'Program', 'Restart');
  });

  test('markup in a name stays text in the exported file and in the report', async () => {
    const box = sandboxWithPig({
      'setup.json': JSON.stringify({ names: [MARKUP, 'Bob'] }),
    });
    await box.run('simulate pig.ts --setup setup.json --games 20 --with goal=50 --keep kept --html report.html');
    await box.run('web kept/00.jsonl --game pig.ts --out game.html');
    for (const file of ['report.html', 'game.html']) {
      const page = await openPage(`file://${box.path(file)}`);
      expect([(await page.locator('main').innerText()).includes(MARKUP), await page.locator('img').count()]).toEqual([
        true,
        0,
      ]);
    }
  });
});
