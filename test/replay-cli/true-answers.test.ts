import { save } from 'turnlog';
import { expect, test } from 'vitest';
import pig from '../../docs/examples/pig.js';
import { LIGHT_PIG, sandbox } from '../support/cli.js';
import { playOut, projectFile } from '../support/play.js';

const example = projectFile('logs/monopoly/example.jsonl');

test('two different games that a renamed decision stops alike are not called the same', async () => {
  const shy = (rolls) =>
    `{"turnlog":1,"game":"pig","version":1,"seed":"2"}\n{"decision":"hold"}\n${'{"decision":"roll"}\n'.repeat(rolls)}`;
  const box = sandbox({ a: shy(1), b: shy(2), 'pig.ts': LIGHT_PIG.replaceAll("'hold'", "'bank'") });
  expect(await box.run('diff a b --game pig.ts')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^It is not known whether .* neither could be followed to its end\.\n\na: 0 steps\. It is stuck at step 1: "hold"/,
    ),
  });
});

test('nor is a record with a misspelt decision, alone or in a folder', async () => {
  const box = sandbox({ 'r/a.jsonl': example.replace('"buy"', '"by"') });
  expect(await box.run('diff r/a.jsonl --with tiles.0.name=Go')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^It is not known/),
  });
  expect(await box.run('diff r --with tiles.0.name=Go')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^0 +identical.*1 +are stuck\n\nr\/a.jsonl differs in no step, but cannot be followed past step 4/s,
    ),
  });
});

test('unfinished games are not said to have the same outcome', async () => {
  const [a, b] = ['1', '2'].map((seed) => save(playOut(pig, { seed, maxSteps: 3 }).recording));
  const unfinished = projectFile('logs/monopoly/unfinished.jsonl');
  const box = sandbox({
    a,
    b,
    'pig.ts': LIGHT_PIG,
    'r/u.jsonl': unfinished,
    changed: unfinished.replace('"rent":22', '"rent":23'),
  });
  expect((await box.run('diff a b --game pig.ts')).stdout).toMatch(/\nNeither game has an outcome\.\n$/);
  expect((await box.run('diff r --with tiles.3.rent=23')).stdout).toMatch(
    /0 +differ, with the same outcome\n1 +differ, and have no outcome yet/,
  );
  expect((await box.run('verify changed')).stdout).toContain(
    'The recorded decisions still fit. The game has no outcome yet.',
  );
});

test('a game that shares a list of its setup verifies and resumes', async () => {
  const box = sandbox({ 'g.mjs': projectFile('test/cases/faults/shared-deck.mjs') });
  await box.run('play g.mjs --auto --max-steps 4 --out g.jsonl');
  expect((await box.run('verify g.jsonl --game g.mjs')).stdout).toMatch(/^ok +g.jsonl: 4 steps, unfinished/);
  expect((await box.run('resume g.jsonl --game g.mjs --auto')).stdout).toMatch(/drew card=3 from=1\n\nA wins\./);
});
