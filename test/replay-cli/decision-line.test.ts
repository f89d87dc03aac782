import { defineGame, start, unwrap } from 'turnlog';
import { expect, test } from 'vitest';
import { decisionOnLine } from '../../packages/replay-cli/src/play/screens/decision-line.js';
import { sandboxWithPig } from '../support/cli.js';
import { counter } from '../support/games.js';

function read(line, legal) {
  const game = defineGame({ ...counter(), next: () => ({ kind: 'choice', seat: 0, legal }) });
  return decisionOnLine(game, unwrap(start(game, { seed: 's' })), line)?.trim();
}

test.each([
  ['hold # bank', 'hold'],
  ['hold\t#bank # it', 'hold'],
  ['hold #1', 'hold'],
  ['#note', undefined],
  ['  # hold', undefined],
  ['"# note, in quotes",""', undefined],
  ['"","",""', undefined],
  ['"hold","",""', '"hold"'],
  ['#win', '#win'],
  ['#win # at last', '#win'],
  ['C# # sharp', 'C#'],
  ['#N/A', '#N/A'],
  ['hold#', 'hold#'],
  ['hodl # bank', 'hodl'],
  ['undo # oops', 'undo'],
])('the line %j says %j', (line, decision) => {
  expect(read(line, ['hold', '#win', 'C#'])).toBe(decision);
});

test('where labels have numbers, a wrong number is not taken for a comment', () => {
  const lines = ['take #1 # first', 'take #9', '#9', 'take #all'];
  expect(lines.map((line) => read(line, ['take', 'take #1']))).toEqual(['take #1', 'take #9', '#9', 'take']);
});

test('comments change nothing in a file of decisions, or on standard input', async () => {
  const commented = '#note\nroll #1\nhold # bank\n#end\n';
  const box = sandboxWithPig({ plain: 'roll\nhold\n', commented, draws: '6' });
  const play = 'play pig.ts --quiet --draws draws --out';
  await box.run(`${play} a --decisions plain`);
  expect((await box.run(`${play} b --decisions commented`)).stderr).toBe('The decisions ran out.\n');
  await box.run(`${play} c`, commented);
  expect(box.read('a')).toContain('"hold"');
  const decisions = (file) => box.read(file).match(/.*"decision".*/g);
  expect([box.read('b'), decisions('c')]).toEqual([box.read('a'), decisions('a')]);
});
