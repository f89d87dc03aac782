// The controls of a game in play, and the bots and the storage behind them.
import { afterAll, describe, expect, test } from 'vitest';
import {
  closeBrowser,
  counterWith,
  exported,
  figureOf,
  knightsBegun,
  menu,
  press,
  saveTo,
  shows,
} from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';
import { projectFile } from '../../support/play.js';

afterAll(closeBrowser);

const recordOf = (header, ...lines) =>
  [{ turnlog: 1, version: 1, ...header }, ...lines].map((line) => `${JSON.stringify(line)}\n`).join('');

const KNIGHTS = { need: 1, knights: Array.from({ length: 5 }, () => ({ kind: 'ordinary' })), map: ['S......L'] };

async function begun(rules, flags = '') {
  const page = await exported(sandbox({ 'game.ts': rules }), `--game game.ts ${flags}`);
  await press(page, 'Begin a game');
  return page;
}

async function playedOnFrom(rules, record, step) {
  const box = sandbox({ 'game.ts': rules, 'a.jsonl': record });
  const page = await exported(box, 'a.jsonl --game game.ts');
  await page.getByLabel('Scrub').fill(String(step));
  await press(page, 'Play on from here');
  return { box, page };
}

const deckOf = async (deck) =>
  playedOnFrom(
    projectFile('docs/examples/deck-builder.ts'),
    recordOf({ game: 'deck-builder', seed: '1', setup: { deck } }, { seated: { 1: 'random' } }),
    0,
  );

describe.runIf(needs('chromium'))('the controls', () => {
  test('keep their places, leave to the picture what it has, and ask before a resignation', async () => {
    const { page } = await deckOf(['pearl', 'pearl', 'pearl', 'pearl', 'pearl']);
    const places = () =>
      Promise.all(['end', 'resign', 'Undo'].map((name) => page.getByRole('button', { name }).boundingBox()));
    await shows(page, 'Ann, your decision');
    const before = await places();
    expect(await page.getByRole('group', { name: 'Your decision' }).getByRole('button').allInnerTexts()).toEqual([
      'end',
    ]);
    await page.getByRole('button', { name: 'buy beacon' }).press('Enter');
    await shows(page, 'Ann gained beacon.');
    expect(await places()).toEqual(before);
    for (const button of ['resign', 'Cancel', 'resign', 'Yes']) await press(page, button);
    await shows(page, 'Bob wins.');
  });

  test('cards in the picture fill a form, and a form with one filling is a button', async () => {
    const { page } = await deckOf(['jettison', 'chart', 'crew', 'shell', 'shell']);
    const card = (name) => page.locator('.drawing').getByRole('button', { name, exact: true });
    await card('play crew').click();
    await card('play jettison').click();
    await card('shell').last().click();
    expect(await page.locator('.drawing [aria-pressed=true]').count()).toBe(1);
    await card('shell').first().click();
    await press(page, 'Done');
    await shows(page, 'Ann trashed shell, shell.');
    await card('play chart').click();
    await press(page, 'none');
    await page.getByRole('button', { name: 'end' }).waitFor();
  });

  test('an optional move that can be undone does not ask', async () => {
    const page = await begun(
      counterWith(
        `next: () => ({ kind: 'choice', seat: 0, prompt: 'How much?', legal: [1], optional: [{ seat: 0, legal: [7] }] }),`,
      ),
    );
    await press(page, '7');
    await press(page, '1');
    await shows(page, 'Ann: 7');
    await shows(page, 'How much? – Ann: 1');
  });

  test("the story gives the question of another person's decision", async () => {
    const page = await begun(
      counterWith(`seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
        next: ({ total }) => ({ kind: 'choice', seat: total % 2, prompt: 'Add to ' + total, legal: [1] }),`),
    );
    await press(page, '1');
    await shows(page, 'Bob, your decision');
    await shows(page, 'Add to 0 – Ann: 1');
  });

  test('ten quick taps on Wait are ten turns', async () => {
    const page = await knightsBegun(sandbox(), { touch: true, viewport: { width: 390, height: 664 } });
    const { x, y } = await page.getByRole('button', { name: 'Wait', exact: true }).boundingBox();
    for (let taps = 0; taps < 10; taps++) await page.touchscreen.tap(x + 10, y + 10);
    await expect.poll(() => figureOf(page, 'Turn')).toBe('11');
  });

  test("the options in a setup file come before the browser's", async () => {
    const box = sandbox({ 'setup.json': JSON.stringify({ ...KNIGHTS, options: { 'short-jump': true } }) });
    const page = await knightsBegun(box, { flags: '--setup setup.json' });
    await press(page, 'Options');
    expect(await page.getByRole('menuitemcheckbox', { name: 'Short jump' }).getAttribute('aria-checked')).toBe('true');
  });
});

describe.runIf(needs('chromium'))('the host in the page', () => {
  test('answers to input while search thinks, in an exported file', async () => {
    const page = await begun(projectFile('docs/examples/tic-tac-toe.ts'), '--bot 1=search:900000000');
    const [worker] = await Promise.all([page.waitForEvent('worker'), press(page, '5')]);
    await shows(page, 'O is to move.');
    await page.getByText('Who plays').click();
    await Promise.all([worker.waitForEvent('close'), page.locator('.seats select').last().selectOption('search')]);
    await shows(page, 'O marks');
  });

  test('shows the error of a game with secrets only on request', async () => {
    const page = await begun(
      counterWith("view: () => ({}), redact: () => null, decide() { throw new Error('the ace is on top'); },"),
    );
    await press(page, '1');
    await shows(page, 'The game has stopped.');
    expect(await page.content()).not.toContain('the ace');
    await press(page, 'Show the error');
    await shows(page, 'the ace is on top');
  });

  test('ends a pause with its game', async () => {
    const page = await begun(counterWith(), '--bot 0=random');
    await page.getByLabel('Pace').selectOption('Fast');
    await page.getByLabel('Pace').selectOption('Paused');
    await menu(page, 'Program', 'Restart');
    await press(page, 'Leave it');
    await shows(page, 'Ann wins.');
    expect(await page.getByLabel('Pace').inputValue()).toBe('Fast');
  });

  test('says after a reload that a full storage has cost moves', async () => {
    const page = await begun(counterWith("render: ({ total }) => 'Total ' + total,"));
    await press(page, '1');
    await shows(page, 'Total 1');
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2)
        try {
          localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
        } catch {
          // Half as much may still fit.
        }
    });
    await press(page, '2');
    await shows(page, 'storage is full or off');
    await page.reload();
    await shows(page, 'Total 1');
    await shows(page, 'the last moves before the reload were not kept');
  });

  test('gives fresh chance to people, bots and automatic steps where a record lists its draws', async () => {
    const rules = counterWith(`
      seats: () => [{ name: 'Ann' }, { name: 'Bob', bot: 'random' }],
      next: ({ total }) => total > 3 ? { kind: 'over', winners: [0] } : total === 3 ? { kind: 'auto' } : { kind: 'choice', seat: total === 2 ? 1 : 0, legal: ['roll'] },
      decide: (state, _, { emit, draw }) => emit({ type: 'added', by: 1, rolled: [draw(1, 6), draw(7, 9)] }),
      advance: (state, { emit, draw }) => emit({ type: 'added', by: 1, rolled: [draw(1, 6), draw(7, 9)] }),`);
    const record = recordOf({ game: 'counter' }, { draws: [1, 7] }, { decision: 'roll' });
    const { box, page } = await playedOnFrom(rules, record, 1);
    await press(page, 'roll');
    await shows(page, 'Ann wins.');
    await saveTo(page, box, 'b.jsonl');
    expect((await box.json('verify b.jsonl --game game.ts')).records).toMatchObject([{ status: 'ok', steps: 4 }]);
  });

  test('plays on from the position on the screen, past a step that differs', async () => {
    const old = sandbox({ 'old.mjs': counterWith() });
    await old.run('play old.mjs --out a.jsonl', '1\n1\n1\n');
    const rules = counterWith(
      "decide: (state, by, { emit }) => emit({ type: 'added', by: by / 2 }), render: ({ total }) => 'Total ' + total,",
    );
    const { page } = await playedOnFrom(rules, old.read('a.jsonl'), 2);
    await press(page, '1');
    await shows(page, 'Total 1.5');
  });
});
