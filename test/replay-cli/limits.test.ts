import { statSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatLine } from '../../packages/core/src/record/line-kinds.js';
import { OutputFile, writeWhole } from '../../packages/replay-cli/src/storage/output-file.js';
import { MAIN, sandbox } from '../support/cli.js';
import { projectFile } from '../support/play.js';

const HEADER = '{"turnlog":1,"game":"monopoly","version":1}\n';
const PLAY = 'play monopoly --auto --quiet';

test.each([
  ['a long line', 'verify', () => HEADER + 'x'.repeat(10_000_001), 'f:2: this line is too long'],
  ['deep nesting', 'verify', () => HEADER + '['.repeat(9e6), 'f:2: this line is nested deeper than 100'],
  ['blank lines', 'verify', () => `${HEADER}${'\n'.repeat(2e7)}x\n`, 'f:20000002: this line is not JSON'],
  [
    'a deep line below much else',
    'verify',
    () => `${HEADER}${`{"decision":[${'{},'.repeat(1e4)}0]}\n`.repeat(1e3)}${'['.repeat(201)}`,
    'f:1002: this line is nested',
  ],
  ['many lines', 'verify', () => HEADER + '{}\n'.repeat(1e7), 'f:10000001: too many lines'],
  ['a binary file', 'verify', () => Buffer.from([0x89, 0xff, 0]), 'f: not UTF-8'],
  ['a large file', `${PLAY} --draws`, () => '1 '.repeat(5_000_001), 'f: this file is too large'],
  ['a long config line', `${PLAY} --tiles`, () => `Tile "${'a'.repeat(9e6)}`, 'f:1: this line is too long'],
  ['a long number', `${PLAY} --tiles`, () => `TaxTile A ${'1'.repeat(9e5)}x`, 'f:1: TaxTile: TAX is'],
  ['many values', `${PLAY} --setup`, () => `[${'1,'.repeat(4e6)}]`, 'f:1: too many values'],
  ['many rows', 'play knights --map', () => `map:\n${'.\n'.repeat(4e6)}`, 'f:2002:1: the map is too large'],
])('%s is refused', (_, command, content, message) => {
  const box = sandbox({ f: content() });
  const { status, stdout, stderr } = box.shell(`"${process.execPath}" --max-old-space-size=512 "${MAIN}" ${command} f`);
  expect(stdout + stderr).toContain(message);
  expect(status).toBe(2);
});

test('a record past 200 MB is refused', async () => {
  const box = sandbox({ f: HEADER });
  truncateSync(box.path('f'), 200_000_001);
  expect(await box.run('replay f')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the limit is 200 MB'),
  });
});

test('nothing makes a record grow past 200 MB', async () => {
  const box = sandbox({ full: HEADER, small: HEADER });
  truncateSync(box.path('full'), 199_999_999);
  const full = await OutputFile.reopen(box.path('full'));
  full.append('\n');
  expect(() => full.append('\n')).toThrow('the limit for a record is 200 MB');
  full.close();
  await expect(writeWhole(box.path('small'), 'x'.repeat(200_000_001), { force: true })).rejects.toThrow('is 200 MB');
  expect([statSync(box.path('full')).size, box.read('small')]).toEqual([200_000_000, HEADER]);
});

test('a pipe that never ends its line is refused', () => {
  const { status, stderr } = sandbox().shell('cat /dev/zero | turnlog play knights --quiet');
  expect(stderr).toContain('standard input:1: no decision within the limit of 10 MB.');
  expect(status).toBe(2);
});

test('a long list of draws takes several lines', () => {
  const lines = formatLine({ draws: Array(100_001).fill(1), dropDraws: 2 }).split('\n');
  expect(JSON.parse(lines[0]!).dropDraws).toBe(2);
  expect(lines.slice(1)).toEqual(['{"draws":[1]}', '']);
});

test('a header that no reader would take is not written', () => {
  expect(() => formatLine({ turnlog: 1, game: 'g', version: 1, setup: 'x'.repeat(1e7) })).toThrow('too long');
});

test.each(['verify', 'replay', 'resume', 'diff g.jsonl', 'migrate --in-place', 'web'])(
  '%s refuses a header that asks for endless play',
  async (command) => {
    const box = sandbox({
      'g.jsonl': projectFile('logs/monopoly/example.jsonl')
        .split('\n')[0]
        .replaceAll(/"kind":"(tax|ownable)"[^}]*/g, '"kind":"plain","name":"A"'),
    });
    expect(await box.run(`${command} g.jsonl --max-steps 100`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^g.jsonl: .*--max-steps/),
    });
  },
);
