import { load, save, verify } from 'turnlog';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openPage, served, shows } from '../support/browser.js';
import { needs, sandbox } from '../support/cli.js';
import { deal2 } from '../support/new-versions.js';
import { playOn, projectFile, unwrap } from '../support/play.js';
import climb from './games.js';

afterAll(closeBrowser);

test('a failed record still fails', () => {
  expect(verify(climb, projectFile('test/saved/failed.jsonl'))).toMatchObject({
    status: 'failed',
    step: 1,
    law: 'nobody stands at 7',
  });
});

test('a record of a previous version still verifies and resumes', () => {
  const { recording } = playOn({ recording: unwrap(load(climb, projectFile('test/saved/previous-version.jsonl'))) });
  expect([recording.game.version, verify(climb, save(recording))]).toMatchObject([1, { status: 'ok', finished: true }]);
});

test('a record of format 2 still verifies and resumes', () => {
  const text = projectFile('test/saved/new-version.jsonl');
  expect(verify(deal2, text)).toEqual({ status: 'ok', step: null, outcome: null, steps: 3, finished: false });
  const { recording } = playOn({ recording: unwrap(load(deal2, text)) });
  expect([recording.game.version, recording.match.state]).toEqual([2, { hand: [], points: 15 }]);
});

test.runIf(needs('chromium'))('games as the browser stores them still open', async () => {
  const before = `Object.assign(localStorage, ${projectFile('test/saved/browser-storage.json')})`;
  const page = await openPage(`${await served(sandbox())}#knights`, { before });
  await shows(page, 'The option show-renewals is off.');
  expect(await page.getByRole('img', { name: 'Knight 1 at' }).getAttribute('aria-label')).toBe('Knight 1 at 2,2');
  await page.goto(page.url().replace('knights', 'monopoly'));
  await shows(page, 'RR, your decision');
});
