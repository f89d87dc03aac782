// What release 0.1.0 wrote, through its command, its library and its page. positions.json has what that release made of each record.
import { readdirSync } from 'node:fs';
import { load, play, save, verify } from 'turnlog';
import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, figureOf, openPage, served, shows } from '../../support/browser.js';
import { needs, ROOT, sandbox } from '../../support/cli.js';
import { projectFile, replayAll, unwrap } from '../../support/play.js';
import auction from './auction.js';
import peek, { leaking, throwing } from './peek.js';

afterAll(closeBrowser);

const FOLDER = 'test/saved/0.1.0';
const saved = (name) => projectFile(`${FOLDER}/${name}`);
const positions = JSON.parse(saved('positions.json'));
const positionOf = ({ game, match }) => ({ version: game.version, step: match.step, state: match.state });

/** Ends the game with each choice's last decision, or a bid of 1. */
function playToEnd(recording) {
  let append = '';
  while (recording.match.next.kind !== 'over') {
    const { next } = recording.match;
    const { seat, legal } = next.choices?.[0] ?? next;
    const progress = unwrap(play(recording, { seat, decision: legal.at(-1) ?? 1 }));
    recording = progress.recording;
    append += progress.append;
  }
  return { recording, append };
}

// Most have an undo that is no longer allowed: of a last sealed bid, or of a look at hidden cards.
describe.each(readdirSync(`${ROOT}${FOLDER}`).filter((name) => name.endsWith('.jsonl')))('%s', (name) => {
  const text = saved(name);
  const game = text.includes('"game":"auction"') ? auction : peek;
  const { status, told, loaded, end } = positions[name];

  test('verifies, replays and loads as it did', () => {
    expect(verify(game, text)).toMatchObject({ status, steps: loaded.step });
    expect(replayAll(game, text)).toHaveLength(told);
    expect(positionOf(unwrap(load(game, text)))).toEqual(loaded);
  });

  test.runIf(end)('plays on to the same end, whether it is saved or added to', () => {
    const { recording, append } = playToEnd(unwrap(load(game, text)));
    expect(positionOf(recording)).toEqual(end);
    for (const stored of [save(recording), text + append])
      expect(verify(game, stored)).toMatchObject({ status: 'ok', steps: end.step, finished: true });
  });
});

test.each([
  ['command-failure.jsonl', throwing, 3, 'No rule throws'],
  ['library-failure.jsonl', throwing, 3, 'No rule throws'],
  ['check-leak.jsonl', leaking, 1, 'Secrets are kept'],
])('%s still fails under the faulty rules', (name, faulty, step, law) => {
  expect(verify(faulty, saved(name))).toMatchObject({ status: 'failed', step, law });
  expect(verify(peek, saved(name))).toMatchObject({ onceBroke: law });
});

test('the command resumes a record in place', async () => {
  const box = sandbox({ 'a.jsonl': saved('library-new-version-waiting.jsonl') });
  const { status, stderr } = await box.run(`resume a.jsonl --auto --game ${ROOT}${FOLDER}/auction.ts`);
  expect(status, stderr).toBe(0);
  expect(verify(auction, box.read('a.jsonl'))).toMatchObject({ status: 'ok', steps: 13, finished: true });
});

test.runIf(needs('chromium'))("the browser's games open, with their bots and the selected knight", async () => {
  const before = `Object.assign(localStorage, ${saved('browser-storage.json')})`;
  const page = await openPage(await served(sandbox(), ['--game', `${ROOT}${FOLDER}/peek.ts`]), { before });
  await shows(page, 'Ann, your decision');
  for (const name of ['J', 'G', 'D']) await page.getByRole('button', { name, exact: true }).waitFor();
  expect(await page.getByLabel('Bob').inputValue()).toBe('random');
  await page.goto(`${page.url().split('#')[0]}#knights`);
  expect([await figureOf(page, 'Turn'), await figureOf(page, 'Selected')]).toEqual([
    '3',
    expect.stringContaining('eater 2'),
  ]);
});
