import { readdirSync } from 'node:fs';
import { save } from 'turnlog';
import { expect, test } from 'vitest';
import pig from '../../docs/examples/pig.js';
import { LIGHT_PIG, needs, ROOT, sandbox, until } from '../support/cli.js';
import { jsonLines, playOut, projectFile } from '../support/play.js';

const example = projectFile('logs/monopoly/example.jsonl');

/** In version 2 nobody may hold an empty pot. */
const PIG_2 = `import old from './pig.ts';
export default { ...old, version: 2, previous: [old], next(state, setup) {
  const next = old.next(state, setup);
  return next.kind === 'choice' && state.pot === 0 ? { ...next, legal: ['roll'] } : next;
} };`;

function pigs(count) {
  const games = Array.from({ length: count }, (_, seed) => [
    `r/${seed}.jsonl`,
    save(playOut(pig, { seed: String(seed), setup: { goal: 20 } }).recording),
  ]);
  return {
    ...Object.fromEntries(games),
    'r/z/stuck.jsonl': '{"turnlog":1,"game":"pig","version":1,"seed":"1"}\n{"decision":"hold"}\n',
    'pig.ts': LIGHT_PIG,
    'pig-2.ts': PIG_2,
  };
}

test('a branch differs from its record at the decision, side by side', async () => {
  const box = sandbox({ 'a.jsonl': example });
  expect((await box.run('resume a.jsonl --at 3 --out b.jsonl --bot 1=passive --auto --quiet')).status).toBe(0);
  const { status, stdout } = await box.run('diff a.jsonl b.jsonl --context 0');
  expect([status, box.read('a.jsonl')]).toEqual([1, example]);
  expect(stdout).toMatch(/^The games first differ at step 4 \(decision.*\n {2}decision: "buy" → "pass"/);
  expect(stdout).toMatch(/4 bought .* < *\n +> +4 declined/);
  expect((await box.run('diff a.jsonl --with tiles.3.rent=23')).stdout).toMatch(/\[amount=22].* \| .*\[amount=23]/);
  box.write('log', (await box.run('replay a.jsonl --json')).stdout);
  expect((await box.run('diff a.jsonl log')).status).toBe(0);
});

test.each([
  [`diff a.jsonl ${ROOT}logs/knights/lost.jsonl`, 'two different games, monopoly and knights'],
  ['diff a.jsonl --with tiles.3.rnet=1', 'The nearest is tiles.3.rent'],
  ['diff . --with tiles.3.rnet=1', 'The nearest is tiles.3.rent'],
  ['diff a.jsonl --with-game knights', 'the other rules are those of "knights"'],
  ['diff a.jsonl', 'two files, or one'],
  ['migrate a.jsonl', '--out FOLDER, or --in-place'],
  ['migrate a.jsonl --out .', 'use --in-place'],
  ['resume a.jsonl --at 3', 'needs --out'],
  ['resume a.jsonl --at 999 --out b.jsonl', 'there is no step 999'],
  ['replay a.jsonl --why players.2.mony', 'The nearest is players.2.money'],
  ['replay a.jsonl --step', 'needs a terminal'],
])('%s is refused', async (command, message) => {
  expect(await sandbox({ 'a.jsonl': example }).run(command)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('--why lists each change with its event', async () => {
  const reasons = jsonLines(
    (await sandbox({ 'a.jsonl': example }).run('replay a.jsonl --why players.1.money --to 7 --json')).stdout,
  );
  expect(reasons).toMatchObject([
    { step: 4, event: { type: 'bought' }, before: 20_000, after: 19_778 },
    { step: 7, event: { type: 'paidRent' }, before: 19_778, after: 19_800 },
  ]);
});

test('a rule change goes from diff to migrate, and a second run changes nothing', async () => {
  const files = pigs(3);
  const box = sandbox(files);
  expect((await box.json('diff r --with-game pig-2.ts')).counts).toEqual({
    identical: 3,
    sameOutcome: 0,
    otherOutcome: 0,
    stuck: 1,
  });
  const statuses = async (flags) =>
    (await box.json(`migrate r --game pig-2.ts ${flags}`)).records.map(({ status }) => status).join();
  expect(await statuses('--out new')).toBe('migrated,migrated,migrated,stuck');
  expect(box.read('r/0.jsonl')).toBe(files['r/0.jsonl']);
  expect((await box.run('migrate r --game pig-2.ts --in-place')).status).toBe(1);
  expect(await statuses('--in-place')).toBe('unchanged,unchanged,unchanged,stuck');
  expect([box.read('r/0.jsonl'), box.read('r/z/stuck.jsonl')]).toEqual([
    box.read('new/0.jsonl'),
    files['r/z/stuck.jsonl'],
  ]);
});

test('a migration that is killed half way, or meets a full disk, loses no record', async () => {
  // The disk has room for the bundled rules, but not for this record.
  const long = save(playOut(pig, { seed: '1', setup: { goal: 3000 } }).recording);
  const box = sandbox({ ...pigs(150), 'long.jsonl': long });
  expect(box.shell('ulimit -f 32; turnlog migrate long.jsonl --game pig-2.ts --in-place')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot write'),
  });
  expect(box.read('long.jsonl')).toBe(long);
  const running = box.start('migrate r --game pig-2.ts --in-place');
  await until(() => expect(running.output).toContain('migrated'));
  running.child.kill('SIGKILL');
  await running.ended;
  expect((await box.run('verify r --game pig-2.ts')).stdout).toContain('151 records: 150 ok, 1 unchecked');
  await box.run('migrate r --game pig-2.ts --in-place');
  // The kill may have left the draft of one record, under a name that no command takes for a record.
  expect(readdirSync(box.path('r'), { recursive: true }).filter((name) => name.endsWith('.jsonl')).length).toBe(151);
});

test.runIf(needs('tmux'))('--step walks forwards and backwards, and jumps', async () => {
  const terminal = sandbox({ 'a.jsonl': example }).terminal('replay a.jsonl --step');
  await terminal.shows('Step 0 of 96');
  terminal.keys('5', 'Enter', 'Left');
  await terminal.shows('4  BC buys D');
  terminal.keys('End');
  await terminal.shows('RR wins.');
  terminal.keys('q');
  await terminal.shows('status 0');
});

test('either side may be a pipe, as from git show', () => {
  const { status, stdout } = sandbox({ 'a.jsonl': example }).shell(
    'turnlog diff <(cat a.jsonl) <(turnlog replay a.jsonl --json)',
  );
  expect([status, stdout]).toEqual([0, 'The games are the same, in all 96 steps.\n']);
});
