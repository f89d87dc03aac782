// The page keeps its bots in the record, and makes seeds that cannot be guessed.
import { load, verify } from 'turnlog';
import { afterAll, describe, expect, test } from 'vitest';
import peek from '../../saved/0.1.0/peek.js';
import { closeBrowser, exported, menu, picking, press, saveTo, shows } from '../../support/browser.js';
import { needs, ROOT, sandbox } from '../../support/cli.js';
import { jsonLines, unwrap } from '../../support/play.js';

afterAll(closeBrowser);

const GAME = `--game ${ROOT}test/saved/0.1.0/peek.ts`;
const loadInto = (page, file) => picking(page, file, () => menu(page, 'Program', 'Load'));

describe.runIf(needs('chromium'))('who plays', () => {
  test('a saved game has its bot after Load, after a reload, and in the terminal', async () => {
    const box = sandbox();
    const page = await exported(box, GAME);
    await page.getByLabel('Bob').selectOption('random');
    await press(page, 'Begin a game');
    await shows(page, 'Ann, your decision');
    await saveTo(page, box, 'a.jsonl');

    const other = await exported(box, GAME, { file: 'other.html' });
    await loadInto(other, box.path('a.jsonl'));
    await shows(other, 'Ann, your decision');
    await other.reload();
    expect(await other.getByLabel('Bob').inputValue()).toBe('random');

    await box.run(`resume a.jsonl ${GAME}`, 'pass\n');
    expect(unwrap(load(peek, box.read('a.jsonl'))).match.state.kept).toHaveLength(2);
  });

  test('a seat whose bot is missing is asked for, and shows nothing of its own until then', async () => {
    const box = sandbox({ 'mine.mjs': 'export default (view, legal) => legal[0];' });
    await box.run(`play ${GAME.slice(7)} --seed 1 --bot 1=./mine.mjs --max-steps 3 --out a.jsonl`, 'pass\n');
    const page = await exported(box, GAME);
    await loadInto(page, box.path('a.jsonl'));
    await shows(page, 'Bob (seat 1) is played by the bot of "mine.mjs"');
    await page.reload();
    await shows(page, 'Bob is to move.');
    expect(await page.getByText('I am Bob').count()).toBe(0);
    await page.getByLabel('Who plays Bob now?').selectOption('random');
    await shows(page, 'Ann, your decision');
    expect(await page.getByRole('alert').count()).toBe(0);

    const named = await exported(box, `${GAME} --bot 1=./mine.mjs`, { file: 'named.html' });
    await loadInto(named, box.path('a.jsonl'));
    await shows(named, 'Ann, your decision');
  });
});

test.runIf(needs('chromium'))('a new game has a long seed, and is the same game in Node, bots and all', async () => {
  const box = sandbox();
  const page = await exported(box, `${GAME} --bot 0=random --bot 1=random`);
  await press(page, 'Begin a game');
  await page.getByLabel('Pace').selectOption('Fast');
  await page.locator('.outcome').waitFor();
  await saveTo(page, box, 'page.jsonl');
  const [header] = jsonLines(box.read('page.jsonl'));
  expect(header).toMatchObject({ turnlog: 3, chance: 'chacha20', seed: expect.stringMatching(/^[\da-f]{32}$/) });
  expect(verify(peek, box.read('page.jsonl'))).toMatchObject({ status: 'ok', finished: true });
  await box.run(`play ${GAME.slice(7)} --seed ${header.seed} --bot 0=random --bot 1=random --out node.jsonl`);
  expect(box.read('node.jsonl')).toBe(box.read('page.jsonl'));
});
