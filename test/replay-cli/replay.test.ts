import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';
import { jsonLines, projectFile } from '../support/play.js';

const example = projectFile('logs/monopoly/example.jsonl');
const changed = example.replace('"step":4,"seat":1,"decision":"buy"', '"step":4,"seat":1,"decision":"pass"');

test('every record in logs/ is ok', async () => {
  const { records } = await sandbox().json(`verify ${ROOT}logs/monopoly ${ROOT}logs/knights`);
  expect(new Set(records.map(({ status }) => status))).toEqual(new Set(['ok']));
});

test('--to, --state, --only and --json', async () => {
  const box = sandbox({ 'g.jsonl': example });
  expect(JSON.parse((await box.run('replay g.jsonl --to 4 --state')).stdout).players[1].money).toBe(19_778);
  expect(JSON.parse((await box.run('replay g.jsonl --to 0 --state --seat 1')).stdout).turns).toBe(0);
  expect((await box.run('replay g.jsonl --only bought --to 4')).stdout).toBe(
    '    4  BC buys D for 222, and has 19,778.\n',
  );
  const log = jsonLines((await box.run('replay g.jsonl --json')).stdout);
  expect([log[0], log[3], log.at(-1)].map((line) => Object.keys(line).join())).toEqual([
    'step,draws,events',
    'step,seat,decision,draws,events',
    'step,draws,events,outcome',
  ]);
});

test.each([
  ['replay g.jsonl --to 97', 2, 'there is no step 97'],
  ['replay g.jsonl --seat 6', 2, 'there is no seat 6'],
  ['replay g.jsonl --only bougth', 2, 'Did you mean bought?'],
  ['replay changed.jsonl', 1, 'changed.jsonl: step 4 differs from the recording.'],
  ['resume changed.jsonl', 1, 'step 4 differs'],
  ['verify empty', 2, 'there is no record'],
  ['', 2, 'unknown command'],
])('%s ends with %i', async (command, status, message) => {
  const box = sandbox({ 'g.jsonl': example, 'changed.jsonl': changed, 'empty/note.txt': '' });
  expect(await box.run(command)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test('verify goes through subfolders, and one bad file does not stop the rest', async () => {
  const box = sandbox({
    'r/a.jsonl': 'junk',
    'r/b/c.jsonl': changed,
    'r/d.jsonl': example.replace(/{"through.*/, ''),
    'r/e.jsonl': example,
  });
  expect((await box.json('verify r')).records).toMatchObject([
    { file: 'r/a.jsonl', status: 'unreadable', step: null, outcome: null },
    { file: 'r/b/c.jsonl', status: 'diverged', step: 4 },
    { file: 'r/d.jsonl', status: 'unchecked' },
    { file: 'r/e.jsonl', status: 'ok' },
  ]);
  const statuses = [];
  for (const args of ['r', 'r/b', 'r/d.jsonl', 'r/d.jsonl --strict'])
    statuses.push((await box.run(`verify ${args}`)).status);
  expect(statuses).toEqual([2, 1, 0, 1]);
  expect((await box.run('verify r/b')).stdout).toContain('See it with: turnlog replay r/b/c.jsonl --to 4');
});

test("every command's help ends with examples", async () => {
  const box = sandbox();
  const commands = [...(await box.run('--help')).stdout.matchAll(/^ {2}(\w+) \[options]/gm)].map(([, name]) => name);
  expect(commands).toContain('verify');
  for (const name of commands)
    expect((await box.run(`${name} --help`)).stdout).toMatch(/\nExamples:\n( {2}turnlog .*\n)+$/);
});
