import { expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';
import { jsonLines } from '../support/play.js';

const FILES = {
  'game.mjs': `export default {
    name: 'waves', version: 1, seats: () => [{ name: 'Ann' }, { name: 'Bob' }], initial: () => ({ turn: 0 }),
    next: ({ turn }) => turn === 3 ? { kind: 'over', winners: [] }
      : { kind: 'choice', seat: 0, legal: ['go'], optional: [{ seat: 1, legal: ['wave'] }] },
    decide: (state, type, { emit }) => void emit({ type }),
    evolve: { go: (draft) => void draft.turn++, wave() {} },
  };`,
  'waver.mjs': `export default { decide() {}, outOfTurn: async ({ turn }) => (turn === 1 ? undefined : 'wave') };`,
};

test('a module with outOfTurn moves at most once a turn, also where the game is resumed just after its move', async () => {
  const box = sandbox(FILES);
  const bots = '--bot 0=random --bot 1=./waver.mjs';
  box.spawn(`play ./game.mjs ${bots} --max-steps 1 --out a.jsonl`);
  box.spawn(`resume a.jsonl --game ./game.mjs ${bots}`);
  const decisions = jsonLines(box.read('a.jsonl')).flatMap(({ decision }) => decision ?? []);
  expect(decisions).toEqual(['wave', 'go', 'go', 'wave', 'go']);
});

test('simulate says that no bot could make the optional moves', async () => {
  const { stdout } = await sandbox(FILES).run('simulate ./game.mjs --games 3');
  expect(stdout).toContain('3 games: optional moves were on offer, and no bot could make any.');
});
