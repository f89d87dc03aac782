import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { LIGHT_PIG, sandbox } from '../support/cli.js';

/** Pig, with a line of code after each roll has been emitted. */
const pigThen = (code) => LIGHT_PIG.replace(/emit\(\{ type: 'rolled'.*/, `$& ${code}`);
const STALLS_ON_A_SIX = pigThen('while (state.pot > 8 && value === 6) {}');

const gameWith = (parts) => `export default {
  name: 'mine', version: 1, seats: () => [{ name: 'Ann' }], initial: () => ({ made: 0 }),
  evolve: { went(state) { state.made++; } }, decide(_state, _decision, { emit }) { emit({ type: 'went' }); },
  next: ({ made }) => (made < 3 ? { kind: 'choice', seat: 0, legal: ['go'] } : { kind: 'over', winners: [0] }), ${parts}
};`;

test.each(['check pig.ts --seed 1', 'check pig.ts --seed 2 --workers 3', 'explore pig.ts'])(
  '%s gives the step that stalls, its line, and a record that stalls there',
  async (command) => {
    const box = sandbox({ 'pig.ts': STALLS_ON_A_SIX });
    const { status, stdout, stderr } = await box.run(`${command} --step-timeout 0.5 --json`);
    const [failure, ...others] = JSON.parse(stdout).failures;
    expect([status, others, stderr]).toEqual([1, [], expect.not.stringContaining('Unexpected')]);
    expect(failure.message).toMatch(/decide did not return.*The replay stalls too/);
    expect(failure.lastSteps.at(-1)).toContain('decides roll, draws 6');
    const line = STALLS_ON_A_SIX.split('\n').findIndex((text) => text.includes('while (')) + 1;
    expect(failure.stack).toContain(`pig.ts:${line}:`);
    expect(failure.steps).toBe(2);

    const replay = `replay ${failure.record} --game pig.ts`;
    expect((await box.run(`${replay} --to ${failure.steps - 1}`)).status).toBe(0);
    expect(await Promise.race([box.start(replay).ended, sleep(1500, 'still running')])).toBe('still running');
  },
);

test('after a stall, check gives no count of steps and no gaps, since it lacks those of that run', async () => {
  const { stdout } = await sandbox({ 'pig.ts': STALLS_ON_A_SIX }).run('check pig.ts --seed 1 --step-timeout 0.3');
  expect(stdout.trimEnd().split('\n').at(-1)).toBe(
    'pig: 1 law broken. The check ended at the call that did not return, so more may be broken (--seed 1).',
  );
});

test('after a stall, the report calls no event or "sometimes" missing', async () => {
  const decide = `decide({ made }, _decision, { emit }) { emit({ type: made < 2 ? 'went' : 'last' }); while (made === 2); }`;
  const rest = `evolve: { went: (draft) => void draft.made++, last() {} }, sometimes: { one: ({ after }) => after.made === 1 }`;
  const report = await sandbox({ 'g.mjs': gameWith(`${decide}, ${rest}`) }).json('check g.mjs --step-timeout 0.3');
  expect(report).toMatchObject({ failures: [{ steps: 3 }], runs: 1, steps: 2, neverEmitted: [], neverReached: [] });
});

test('explore counts the games that are shorter than the one that stalls', async () => {
  const report = await sandbox({ 'pig.ts': STALLS_ON_A_SIX }).json('explore pig.ts --step-timeout 0.5');
  expect(report).toMatchObject({ complete: false, stoppedBy: 'stepTimeout', failures: [{ steps: 2 }] });
  expect(report.statesByDepth).toHaveLength(2);
});

test('a loop that keeps emitting is a stall too', async () => {
  const slowly = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);';
  const decide = `decide(_state, _decision, { emit }) { for (;;) { emit({ type: 'went' }); ${slowly} } }`;
  const { failures } = await sandbox({ 'g.mjs': gameWith(decide) }).json('check g.mjs --step-timeout 0.3');
  expect(failures).toMatchObject([{ law: 'Every rule returns', steps: 1 }]);
});

test('a bot that stalls is named, and its record is not said to stall', async () => {
  const box = sandbox({
    'g.mjs': gameWith(''),
    'bot.mjs': "export default function ponder({ made }) { while (made === 2); return 'go'; }",
  });
  const [failure] = (await box.json('check g.mjs --bot 0=bot.mjs --step-timeout 0.3')).failures;
  expect(failure).toMatchObject({ steps: 3, message: expect.stringMatching(/ponder did not return.*does not stall/) });
});

test('a failure is kept when shrinking it runs into a stall', async () => {
  const decide = `decide(_state, _decision, { emit }) { while (globalThis.broke); emit({ type: 'went' }); }`;
  const invariants = `invariants: { short: ({ made }) => made < 2 || !(globalThis.broke = true) }`;
  const { failures } = await sandbox({ 'g.mjs': gameWith(`${decide}, ${invariants}`) }).json(
    'check g.mjs --workers 1 --step-timeout 0.3',
  );
  expect(failures.map(({ law }) => law)).toEqual(['Every rule returns', 'short']);
});

test('simulate names the game and the line that stall', async () => {
  const { status, stderr } = await sandbox({ 'pig.ts': STALLS_ON_A_SIX }).run(
    'simulate pig.ts --seed s --step-timeout 0.5',
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/in game 0, .*\n +at .*pig.ts:\d+.*--seed s\/0/s)]);
});

test.each([
  [2000, 0],
  [20_000, 1],
])('a rule that recurses %i deep has one verdict in every command', async (depth, status) => {
  const recursing = (levels) => `const down = (n) => (n === 0 ? 0 : 1 + down(n - 1));
    ${gameWith(`decide(_state, _decision, { emit }) { down(${levels}); emit({ type: 'went' }); }`)}`;
  const box = sandbox({ 'g.mjs': recursing(depth), 'shallow.mjs': recursing(1) });
  for (const file of ['a', 'b']) await box.run(`play shallow.mjs --auto --out games/${file}.jsonl`);
  const commands = [
    'play g.mjs --auto --out g.jsonl',
    'check g.mjs --runs 1',
    'explore g.mjs',
    'simulate g.mjs --games 50',
    'verify games --game g.mjs --workers 1',
    'verify games --game g.mjs --workers 2',
  ];
  expect(await Promise.all(commands.map(async (command) => (await box.run(command)).status))).toEqual(
    commands.map(() => status),
  );
});
