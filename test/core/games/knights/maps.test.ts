import { formatProblem, load, start, verify } from 'turnlog';
import knights, { maps, parseMap } from 'turnlog/games/knights';
import { describe, expect, test } from 'vitest';
import { problemOf, projectFile, unwrap } from '../../../support/play.js';

const text = projectFile('test/cases/knights/every-cell.map');
const [head, rows] = text.split('map:\n');

test('a map file is its setup', () => {
  expect(unwrap(parseMap(text))).toEqual({
    name: 'Every Cell',
    need: 2,
    knights: [
      { kind: 'jumper' },
      { kind: 'eater', load: 1, max: 3 },
      { kind: 'builder', load: 1, max: 4 },
      { kind: 'ordinary' },
      { kind: 'ordinary' },
    ],
    cells: {
      t: { kind: 'teleport', x: 7, y: 1 },
      d: { kind: 'dentist', capacity: 2, every: 5 },
      b: { kind: 'brickyard', capacity: 4, every: 10 },
    },
    map: rows.trim().split('\n'),
    options: { 'show-renewals': true, 'show-production': true, 'short-jump': false },
  });
});

test.each(
  Object.entries({
    'a byte-order mark, CRLF and blank lines': `\uFEFF\r\n${text.replaceAll('\n', '\r\n\r\n')}`,
    'CR and no last line end': text.trim().replaceAll('\n', '\r'),
    'trailing and no-break spaces': text.replaceAll(' ', '\u00A0').replaceAll('\n', ' \u00A0\t\n'),
    'indented lines': text.replaceAll(/^/gm, '  '),
    'other spacing': text.replaceAll(/[:,/]/g, ' $& ').replace('need : ', 'need:'),
    'upper-case keywords': text.replaceAll(/\b[a-z]{3,}\b/g, (word) => word.toUpperCase()),
    comments: `; a title\n${head.replaceAll('\n', ' ; note: 1\n')}map: ; rows\n${rows}`,
    'another order': `${head.replace('need: 2\n', '')}need: 2\nmap:\n${rows}`,
  }),
)('%s make no difference', (_name, variant) => {
  expect(unwrap(parseMap(variant))).toEqual(unwrap(parseMap(text)));
});

test.each([
  ['#db2..t.L', '#db2.t.L', 'line 14:9: this row has 8 cells, and the first has 9.'],
  ['#db2', '#db0', 'line 14:4: unknown symbol "0".'],
  ['#db2', '#dbq', 'line 14:4: the cell "q" is not declared.'],
  ['#db2', '#dbS', 'line 14:4: a second start'],
  ['#S', '#.', 'line 11:1: the map has no start'],
  ['.L', '..', 'line 11:1: the map has no lair'],
  ['knight: jumper\n', '', 'line 10:1: there must be five knights, not 4.'],
  ['map:', 'knight: jumper\nmap:', 'line 11:9: there must be five knights, not 6.'],
  ['need: 2', 'need: 6', 'line 2:7: need must be a whole number from 1 to 5, not 6.'],
  ['need: 2', 'need: two', 'line 2:7: need must be a whole number'],
  ['need: 2', '', 'line 11:1: the line "need:" is missing.'],
  ['map:', 'need: 1\nmap:', 'line 11:1: this is already given on line 2.'],
  ['1/3', '4/3', 'line 4:15: his load of 4 is above his maximum of 3.'],
  ['1/3', '1.5/3', 'line 4:15: write this as: eater TEETH/MAXIMUM'],
  ['jumper', 'jumpr', 'line 3:9: unknown knight "jumpr". Did you mean jumper?'],
  ['dentist 2', 'dentist 0', 'line 9:17: capacity must be a whole number from 1'],
  ['every 5', 'every 0', 'line 9:25: every must be a whole number from 1'],
  ['7,1', '7,4', 'line 8:20: the teleport leads off the map, which ends at 8,3.'],
  ['cell t', 'cell T', 'line 8:1: a cell is named by one lower-case letter'],
  ['name: ', '', 'line 1:1: expected name:'],
  ['map:\n', '', 'the line "map:" is missing'],
  [rows, '', 'line 11:1: the map has no rows.'],
  [rows, `SL${'.'.repeat(1999)}`, 'line 12:1: the map is too large'],
])('a faulty map gets its line, column and cause (%#)', (good, bad, message) => {
  expect(formatProblem(problemOf(parseMap(text.replace(good, bad))))).toContain(message);
});

test('a setup in JSON is judged by the same rules', () => {
  const setup = { ...unwrap(parseMap(text)), map: ['S.', 'L'] };
  expect(formatProblem(problemOf(start(knights, { setup })))).toContain('setup.map.1.1: this row has 1 cells');
});

describe('the bundled maps', () => {
  test.each(Object.entries(maps))('%s has a won game in logs/', (name, map) => {
    const record = projectFile(`logs/knights/${name}.jsonl`);
    const { setup, next } = unwrap(load(knights, record)).match;
    expect([verify(knights, record).status, setup, next.winners]).toEqual(['ok', unwrap(parseMap(map)), [0]]);
  });

  test('one game in logs/ is lost', () => {
    expect(unwrap(load(knights, projectFile('logs/knights/lost.jsonl'))).match.next).toEqual({
      kind: 'over',
      winners: [],
    });
  });
});
