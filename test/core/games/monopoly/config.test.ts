import { formatProblem } from 'turnlog';
import { example, parsePlayers, parseTiles } from 'turnlog/games/monopoly';
import { describe, expect, test } from 'vitest';
import { problemOf, projectFile, unwrap } from '../../../support/play.js';

const eachLine = (change) => (text) => text.trim().split('\n').map(change).join('\n');

describe.each([
  ['tiles', parseTiles],
  ['players', parsePlayers],
])('%s.config reads the same', (part, parse) => {
  test.each(
    Object.entries({
      'as it is': (text) => text,
      'in any letter case': (text) => text.replaceAll(/^\w+/gm, (kind) => kind.toUpperCase()),
      'with tabs': (text) => text.replaceAll(' ', '\t'),
      'with runs of spaces and no-break spaces': (text) => text.replaceAll(' ', ' \u00A0 '),
      'with commas, empty fields and empty rows': eachLine((line) => `${line.replaceAll(' ', ',')},,\n,,,,`),
      'with semicolons and spaces': eachLine((line) => `${line.replaceAll(' ', ' ; ')};`),
      'in one column of a spreadsheet': eachLine((line) => `${line};;`),
      'with every field in quotes': eachLine((line) => `"${line.replaceAll(' ', '","')}"`),
      'with empty cells and rows in quotes': eachLine((line) => `"","${line.replaceAll(' ', '","')}","",""\n"","",""`),
      'with a comment in a cell in quotes': eachLine((line) => `"${line.replaceAll(' ', '";"')}";"";"# note";""`),
      'with comments': (text) =>
        `# Title, with "quotes\n"# as, saved",,\n${eachLine((line) => `${line} # note, 5`)(text)}`,
      'on one line': (text) => text.replaceAll('\n', ' '),
      'on one line with commas': (text) => text.replaceAll(/\s/g, ','),
      'with a byte-order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`,
      'with CR': (text) => text.replaceAll('\n', '\r'),
    }),
  )('%s', (_name, change) => {
    expect(unwrap(parse(change(projectFile(`test/cases/monopoly/${part}.config`))))).toEqual(example[part]);
  });
});

test.each([
  ['TaxTile Income Tax 200', 'Income Tax'],
  ['TaxTile,Route 66,200', 'Route 66'],
  ['TaxTile "Old Tile, no. 3 #1" 200', 'Old Tile, no. 3 #1'],
  ['TaxTile “Route 66” 200', 'Route 66'],
  ['TaxTile;"The ""Ritz""";200', 'The "Ritz"'],
  ["TaxTile O'Hare 200", "O'Hare"],
  ['TaxTile C# 200# note', 'C#'],
  ['TaxTile 7 200', '7'],
  ['TaxTile,Pier #A,200 #note', 'Pier #A'],
  ['TaxTile Pier 200 #note', 'Pier'],
  ['TaxTile 東京 駅 200', '東京 駅'],
])('%s has the name %s', (line, name) => {
  expect(unwrap(parseTiles(line))).toEqual([{ kind: 'tax', name, tax: 200 }]);
});

test.each([
  ['"Tile","Start","",""', ['Start']],
  ['Tile,Pier #A\nTile;Pier #9;;', ['Pier #A', 'Pier #9']],
  ['Tile,Pier # note\nTile,Pier,#note\nTile Pier ## note\nTile "Pier" #note', ['Pier', 'Pier', 'Pier', 'Pier']],
  ['Tile Roof Tile Shop', ['Roof', 'Shop']],
  ['Tile A Tile B\nTile C TaxTile D 5\nTile E', ['A', 'B', 'C', 'D', 'E']],
  ['Tile A\nTile B\nGainTile C 5 Tile D\nTile,E,Tile,F', ['A', 'B', 'C', 'D', 'E', 'F']],
  ['Tile A\nTile "Roof Tile Shop"', ['A', 'Roof Tile Shop']],
])('%j has the tiles %j', (text, names) => {
  expect(unwrap(parseTiles(text)).map(({ name }) => name)).toEqual(names);
});

test('two players may have one name, of several words, and both spellings of aggressive will do', () => {
  const player = { kind: 'aggressive', name: 'Kovács Anna', money: 500 };
  expect(unwrap(parsePlayers('AgressivePlayer 500 Kovács Anna AggressivePlayer 500 Kovács Anna'))).toEqual([
    player,
    player,
  ]);
});

test.each([
  ['OwnabelTile D 222 22', 'unknown tile "OwnabelTile". Did you mean OwnableTile?'],
  ['My board', 'start it with #'],
  ['TaxTile B', 'missing. Write: TaxTile NAME TAX'],
  ['OwnableTile Old Road 222', 'PRICE is missing'],
  ['OwnableTile,D,,22', 'missing'],
  ['TaxTile,B,3,433', 'an extra number'],
  ['Tile A 5', 'one number too many'],
  ['TaxTile B 3 433', '"3" could be part of the name, part of a number'],
  ['OwnableTile B 10 000', 'the end of a longer number'],
  ['TaxTile B 34.5', 'a fraction'],
  ['OwnableTile B 222,5', '"222,5" is one fraction, not two numbers'],
  ['TaxTile B -5', 'negative'],
  ['TaxTile B 1000000001', 'TAX must be a whole number from 0 to 1000000000'],
  ['LuckTile I 101 1 2', 'CHANCE must be a whole number from 0 to 100'],
  ['LuckTile I 50 3 2', 'min above its max'],
  ['TaxTile Old Tile 200', 'needs quotes'],
  ['Tile A Tlie B', 'looks like the kind Tile'],
  ['Tile A TaxTil B', 'put the name in quotes'],
  ['Tile,A Tile B', 'looks like the kind Tile'],
  ['Tile A, Tile B', 'a line uses one kind'],
  ['Tile Platform #9', 'the name "Platform #9", or "Platform" and a comment?'],
  ['Tile Pier #A', 'the name "Pier #A", or "Pier" and a comment?'],
  ['Tile C# #1', 'the name "C# #1", or "C#" and a comment?'],
  ['Tile,66 #A', 'the name "66 #A", or "66" and a comment?'],
  ['Tile Roof Tile Shop', 'one entry named "Roof Tile Shop", or 2 entries?'],
  ['"Tile","",""', 'name is missing'],
  ['Tile "A', 'a quote is not closed'],
])('%s is an error', (line, cause) => {
  const message = formatProblem(problemOf(parseTiles(`Tile Start\n\n${line}`)));
  expect(message).toMatch(/^line 3: /);
  expect(message).toContain(cause);
});

test.each([
  [
    parsePlayers,
    'Player 10 000 AA\nPlayer 0 BB',
    /^line 1: .*"000" could be.*\nline 2: .*MONEY must be a whole number from 1/,
  ],
  [parsePlayers, 'Player 10 AA\nPlayer 10 Fan #A', /line 2: .*the name "Fan #A", or "Fan" and a comment/],
  [parsePlayers, 'Player 10 AA', /line 1: the file has only 1 player/],
  [parseTiles, '# nothing', /line 1: the file has no tiles/],
  [parseTiles, 'Tile A\n'.repeat(10_001), /line 10001: too many tiles/],
  [parsePlayers, 'Player 1 A\n'.repeat(1001), /line 1001: too many players/],
])('all faults of a file are reported at once (%#)', (parse, text, message) => {
  expect(formatProblem(problemOf(parse(text)))).toMatch(message);
});
