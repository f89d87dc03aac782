import { expect, test } from 'vitest';
import { formatProblem, start } from 'turnlog';
import knights, { maps } from 'turnlog/games/knights';
import monopoly, { example } from 'turnlog/games/monopoly';

const map = Object.values(maps)[0];
const faultOf = (game, setup) => formatProblem(start(game, { setup }).left);

test.each([
  [{ tiles: [{ kind: 'plain', name: 'A', rent: 1 }] }, 'tiles.0.rent: is not a known key. Is it misspelt?'],
  [{ tiles: [{ kind: 'tax', name: 'A' }] }, 'tiles.0.tax: is missing.'],
  [{ tiles: [{ kind: 'shop' }] }, 'tiles.0.kind: must be one of "plain", "tax",'],
  [{ tiles: [[]] }, 'tiles.0: must be an object, not a list.'],
  [{ tiles: Array(1e6).fill(0) }, 'tiles: must list from 1 to 10000, not 1000000.'],
  [{ maxTurns: '5' }, 'maxTurns: must be a whole number from 1 to 1000000, not "5".'],
])('a bad setup of Monopoly is refused with its place and cause (%#)', (change, message) => {
  expect(faultOf(monopoly, { ...example, ...change })).toContain(message);
});

test.each([
  [{ map: [] }, 'map: the map has no rows.'],
  [{ map: Array(1e6).fill(0) }, 'map: the map is too large'],
  [{ knights: [null] }, 'knights: there must be five knights, not 1.'],
  [{ cells: { '\\': {} } }, 'a cell is named by one lower-case letter.'],
  [{ options: { 'short-jump': 1 } }, 'must be true or false, not 1.'],
])('a bad setup of Knights is refused with its place and cause (%#)', (change, message) => {
  expect(faultOf(knights, { ...map, ...change })).toContain(message);
});
