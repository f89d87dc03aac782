// While a seat is chosen, nothing in the document holds what that seat may not know. Each test changes only what is hidden
// from the seat, and wants the very same document.
import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, drop, exported, knightsBegun, press, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

const recordOf = (header, ...lines) =>
  [{ turnlog: 1, version: 1, ...header }, ...lines].map((line) => `${JSON.stringify(line)}\n`).join('');

const kuhn = (draws) => recordOf({ game: 'kuhn-poker' }, { draws }, { decision: 'pass' });

/** Ann's deck keeps its order, and Bob's first draw decides which of his cards are in his hand. */
const deck = (swap) =>
  recordOf(
    { game: 'deck-builder', setup: { deck: ['storm', 'shell', 'raft', 'shell', 'shell', 'ingot'] } },
    { draws: [0, 1, 2, 3, 4, swap, 1, 2, 3, 4] },
    { decision: { play: 'storm' } },
  );

const knights = (row) =>
  recordOf(
    {
      game: 'knights',
      seed: '1',
      setup: { need: 1, knights: Array.from({ length: 5 }, () => ({ kind: 'ordinary' })), map: [row] },
    },
    { decision: '1 right' },
  );

const GAMES = [
  { game: 'kuhn-poker', seat: 'Ann', records: [kuhn([0, 1]), kuhn([0, 2])], clicks: ['I am Bob', 'bet', 'I am Ann'] },
  {
    game: 'deck-builder',
    seat: 'Ann',
    records: [deck(0), deck(5)],
    clicks: ['I am Bob', 'nothing', 'Ann', 'I am Ann'],
  },
  { game: 'knights', seat: 'The player', records: [knights('S....*.L'), knights('S...L..#')], clicks: ['Wait'] },
];

/** All of the document, once it has been drawn. Only the focus may differ. */
const documentOf = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) =>
        requestAnimationFrame(() => resolve(document.documentElement.getHTML({ serializableShadowRoots: true }))),
      ),
  );

function boxWith(game, files) {
  const rules = game === 'knights' ? {} : { 'game.ts': projectFile(`docs/examples/${game}.ts`) };
  return { box: sandbox({ ...rules, ...files }), flags: game === 'knights' ? '' : ' --game game.ts' };
}

describe.runIf(needs('chromium'))('a seat is shown no secret', () => {
  test.each(GAMES)('$game, in the viewer and in play', async ({ game, seat, records, clicks }) => {
    const seen = [];
    for (const record of records) {
      const { box, flags } = boxWith(game, { 'a.jsonl': record });
      const page = await exported(box, `a.jsonl${flags}`);
      await page.getByLabel('Scrub').fill('2');
      const referee = await documentOf(page);
      await page.getByLabel('Seen by').selectOption(seat);
      const documents = [];
      for (const step of ['0', '1', '2']) {
        await page.getByLabel('Scrub').fill(step);
        documents.push(await documentOf(page));
      }
      await press(page, 'Play on from here');
      await page.locator('.story').waitFor();
      documents.push(await documentOf(page));
      for (const button of clicks) await press(page, button);
      documents.push(await documentOf(page));
      await page.goBack();
      await page.getByLabel('Seen by').waitFor();
      documents.push(await documentOf(page));
      seen.push({ referee, documents });
    }
    expect(seen[0].referee).not.toBe(seen[1].referee);
    expect(seen[0].documents).toEqual(seen[1].documents);
  });

  test.each(GAMES)('$game, in a diff', async ({ game, seat, records }) => {
    const documents = [];
    for (const other of records) {
      const { box, flags } = boxWith(game, { 'a.jsonl': records[0], 'b.jsonl': other });
      const page = await exported(box, `a.jsonl b.jsonl${flags}`);
      await page.getByLabel('Seen by').selectOption(seat);
      await page.getByLabel('Scrub').fill('2');
      await shows(page, `For ${seat}, nothing differs`);
      documents.push(await documentOf(page));
    }
    expect(documents[0]).toBe(documents[1]);
  });

  test('a screen that is on its way to someone is handed over again, whatever is changed meanwhile', async () => {
    const page = await exported(boxWith('kuhn-poker', {}).box, '--game game.ts');
    const handedTo = async (name) => {
      await shows(page, `Hand the screen to ${name}.`);
      expect(await documentOf(page)).not.toMatch(/You hold|is dealt [JQK]/);
    };
    for (const button of ['Begin a game', 'I am Ann', 'pass', 'Ann']) await press(page, button);
    await handedTo('Ann');
    await press(page, 'I am Ann');
    await page.getByText('Who plays').click();
    await page.locator('.seats select').first().selectOption('random');
    await handedTo('Bob');
  });

  test('an error of the game that quotes the cards is shown only to the referee', async () => {
    const rules = projectFile('docs/examples/kuhn-poker.ts').replace(
      'shown: isShowdown',
      "shown: actions.length > 0 ? ((): never => { throw new Error('cards: ' + cards.join('+')); })() : isShowdown",
    );
    const box = sandbox({ 'game.ts': rules });
    const { failures } = await box.json('check game.ts --runs 5 --workers 1');
    const page = await exported(box, `${failures[0].record} --game game.ts`);
    await shows(page, /cards: [JQK]\+[JQK]/);
    for (const audience of ['Bob', 'an onlooker']) {
      await page.getByLabel('Seen by').selectOption(audience);
      await shows(page, 'This cannot be shown. Its cause may tell a secret');
      expect(await documentOf(page)).not.toMatch(/[JQK]\+[JQK]/);
    }
  });

  test.each([
    ['bet', 'bet', true],
    ['pass', 'pass', true],
    ['bet', 'pass', false],
  ])('Kuhn poker after %s, %s shows the cards: %s', async (first, second, isShowdown) => {
    const page = await exported(boxWith('kuhn-poker', {}).box, '--game game.ts');
    for (const button of ['Begin a game', 'I am Ann', first, 'I am Bob', second]) await press(page, button);
    await shows(page, 'wins.');
    expect(/Ann shows [JQK]\. Bob shows [JQK]\./.test(await documentOf(page))).toBe(isShowdown);
  });

  test('the keys step, and leave the seat as it is', async () => {
    const page = await exported(boxWith('kuhn-poker', { 'a.jsonl': kuhn([0, 1]) }).box, 'a.jsonl --game game.ts');
    await page.getByLabel('Seen by').selectOption('Ann');
    for (const [key, step] of [
      ['ArrowRight', '1'],
      ['End', '2'],
      ['Home', '0'],
    ]) {
      await page.getByLabel('Seen by').focus();
      await page.keyboard.press(key);
      await expect.poll(() => page.getByLabel('Scrub').inputValue()).toBe(step);
      expect(await page.locator('option:checked').innerText()).toBe('Ann');
    }
  });

  test('the map is in no part of the document, and only the referee sees through the fog', async () => {
    const page = await knightsBegun(sandbox({ 'my.map': projectFile('test/cases/knights/every-cell.map') }), {
      flags: '--map my.map',
    });
    expect([await page.locator('script').count(), await page.locator('[data-unseen]').count()]).toEqual([0, 0]);
    await drop(page, ['a.jsonl', knights('S..L')]);
    await page.getByLabel('Scrub').fill('1');
    await expect.poll(() => page.locator('[data-unseen]').count()).toBe(2);
  });
});
