import { afterAll, describe, expect, test } from 'vitest';
import { closeBrowser, openPage, press, served, shows } from '../../support/browser.js';
import { needs, sandbox } from '../../support/cli.js';

afterAll(closeBrowser);

const FILES = {
  'game.mjs': `export default {
    name: 'waves', version: 1, seats: () => [{ name: 'Ann' }, { name: 'Bob' }], initial: () => ({ turn: 0, waves: 0 }),
    next: () => ({ kind: 'choice', seat: 0, legal: ['go'], optional: [{ seat: 1, legal: ['wave'] }] }),
    decide: (state, type, { emit }) => void emit({ type }),
    evolve: { go: (draft) => void draft.turn++, wave: (draft) => void draft.waves++ },
    render: ({ turn, waves }) => turn + ' turns, ' + waves + ' waves',
  };`,
  'waver.mjs': `export default { decide() {}, outOfTurn: () => 'wave' };`,
};

describe.runIf(needs('chromium'))('in the page', () => {
  test("a module's bot makes one optional move in each turn of a person", async () => {
    const page = await openPage(await served(sandbox(FILES), ['--game', 'game.mjs', '--bot', '1=waver.mjs']));
    await press(page, 'Begin a game');
    await shows(page, '0 turns, 1 waves');
    await press(page, 'go');
    await shows(page, '1 turns, 2 waves');
    expect((await page.locator('.story ol').innerText()).match(/Bob/g)).toHaveLength(2);
  });
});
