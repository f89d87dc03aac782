// Floor: ten times the input takes at most 15× the time and 15× the memory.
//
// Each reader and each command gets an input, and then one ten times its size: for configs, maps and draws that is near
// their limit, and for records it is 200,000 steps. The readers take turns, and the median ratio counts. A command is run
// once, its start included, in a heap of 512 MB. Two plain figures set a command against another way to do its job.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { unwrap } from 'turnlog';
import { parseMap } from 'turnlog/games/knights';
import { parsePlayers, parseTiles } from 'turnlog/games/monopoly';
import { CLI, figure, fromSource, node, peakOf, race, scratch, show } from './measure.js';

const { parseDraws } = await fromSource('packages/replay-cli/src/storage/draws-file.ts');
const { parseSetupFile } = await fromSource('packages/replay-cli/src/storage/setup-file.ts');

const FLOOR = { atMost: 15 };

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

// Nobody ever buys, so half of the steps are decisions.
const SETUP = {
  tiles: [{ kind: 'ownable', name: 'A', price: 1, rent: 1 }],
  players: ['Ann', 'Bob'].map((name) => ({ kind: 'passive', name, money: 10 })),
  maxTurns: 1_000_000,
};

/** Each makes a text of size 1 or 10. Where a reader has a limit, size 10 comes near it. */
const TEXTS = {
  tiles: (size) => lines(1000 * size, (index) => `OwnableTile "Road ${index}" 200 20`),
  tilesOnOneLine: (size) => TEXTS.tiles(size).replaceAll('\n', ' '),
  players: (size) => lines(100 * size, (index) => `TrickyPlayer 5000 P${index}`),
  map: (size) =>
    `need: 1\n${'knight: jumper\n'.repeat(5)}map:\n${lines(200 * size, (y) => (y ? '' : 'SL').padEnd(2000, '.%#'))}`,
  setup: (size) => JSON.stringify({ ...SETUP, tiles: Array(1000 * size).fill(SETUP.tiles[0]) }, null, 2),
  draws: (size) => lines(400_000 * size, (index) => 1 + (index % 6)),
  eventLog: (size) => lines(20_000 * size, (index) => `{"step":${index + 1},"events":[{"type":"rolled","value":3}]}`),
};

const READERS = {
  tiles: parseTiles,
  tilesOnOneLine: parseTiles,
  players: parsePlayers,
  map: parseMap,
  setup: parseSetupFile,
  draws: parseDraws,
};

for (const [name, read] of Object.entries(READERS)) {
  const [small, large] = [1, 10].map(TEXTS[name]);
  // The small text is read ten times over, so that both sides pay for collecting their garbage.
  const [tenSmall, once] = race([
    () => Array.from({ length: 10 }, () => unwrap(read(small)).length),
    () => unwrap(read(large)),
  ]);
  show(`the reader of ${name}`, (10 * once) / tenSmall, '× the time', FLOOR, `${figure(once)} ms`);
}

function fileOf(text) {
  const file = scratch('input.jsonl');
  writeFileSync(file, text);
  return file;
}

const setup = ['--setup', fileOf(JSON.stringify(SETUP))];
const play = (game, ...flags) => ['play', game, '--quiet', '--out', scratch('out.jsonl'), ...flags];
const reading = (name, game, flag) => (size) =>
  play(game, flag, fileOf(TEXTS[name](size)), '--auto', '--max-steps', '100');

function played(size) {
  const args = play('monopoly', ...setup, '--seed', '1', '--max-steps', String(20_000 * size));
  node([CLI, ...args]);
  return args[4];
}

function folderOf(size) {
  const folder = scratch('records');
  mkdirSync(folder);
  node([CLI, 'simulate', 'monopoly', '--games', String(500 * size), '--keep', folder]);
  return folder;
}

const PIG = fileURLToPath(new URL('../../docs/examples/pig.ts', import.meta.url));
const newer = scratch('newer.mjs');
writeFileSync(
  newer,
  "import old from 'turnlog/games/monopoly'; export default { ...old, version: 2, previous: [old] };",
);

/** A game of so many cells and 200 steps. With `extra`, each cell has one more field. */
function cellsGame(cells, extra = '') {
  const file = scratch('cells.mjs');
  writeFileSync(
    file,
    `export default {
      name: 'cells', version: 1, seats: () => [{ name: 'Ann' }], bots: { default: (view, legal) => legal[0] },
      initial: () => ({ turn: 0, cells: Array.from({ length: ${cells} }, () => ({ height: 0, ${extra} })) }),
      next: ({ turn }) => (turn < 200 ? { kind: 'choice', seat: 0, legal: [1, 2] } : { kind: 'over', winners: [0] }),
      decide: (state, by, { emit }) => emit({ type: 'built', by }),
      evolve: { built(draft, { by }) { draft.cells[draft.turn++].height += by; } },
    };`,
  );
  return file;
}

function withNewField(size) {
  const game = cellsGame(500 * size);
  const args = play(game, '--auto');
  node([CLI, ...args]);
  return ['diff', args[4], '--game', game, '--with-game', cellsGame(500 * size, 'wet: false')];
}

const simulate = (game, games, ...flags) => ['simulate', game, '--seed', '1', '--games', String(games), ...flags];
const crowd = (size, games, ...flags) =>
  simulate('monopoly', games, '--players', fileOf(TEXTS.players(size)), ...flags);
const decided = (lines) => play('monopoly', ...setup, '--decisions', fileOf('pass\n'.repeat(lines)));

const COMMANDS = {
  'diff --with-game, with a new field in each cell': withNewField,
  'simulate, by the size of the state': (size) => simulate(cellsGame(770 * size), 20),
  'simulate --rotate, by the players': (size) => crowd(size, 1000, '--rotate'),
  'play --tiles': reading('tiles', 'monopoly', '--tiles'),
  'play --players': reading('players', 'monopoly', '--players'),
  'play --map': reading('map', 'knights', '--map'),
  'play --setup': reading('setup', 'monopoly', '--setup'),
  'play --draws': (size) => play('monopoly', ...setup, '--draws', fileOf(TEXTS.draws(size)), '--max-steps', '100'),
  'play --decisions': (size) => decided(10_000 * size),
  resume: (size) => ['resume', played(size), '--quiet', '--max-steps', '0'],
  replay: (size) => ['replay', played(size)],
  verify: (size) => ['verify', played(size)],
  'verify of a folder': (size) => ['verify', folderOf(size)],
  diff: (size) => ['diff', played(size), '--with', 'tiles.0.rent=2'],
  'diff of event logs': (size) => ['diff', fileOf(TEXTS.eventLog(size)), fileOf(TEXTS.eventLog(size))],
  migrate: (size) => ['migrate', played(size), '--game', newer, '--in-place'],
  web: (size) => ['web', played(size), '--out', scratch('page.html')],
  check: (size) => ['check', 'monopoly', '--seed', '1', '--runs', String(40 * size)],
  explore: (size) => ['explore', PIG, '--max-states', String(10_000 * size)],
  simulate: (size) => ['simulate', 'monopoly', '--games', String(10_000 * size)],
};

/** The second command of each does the same job in another way. */
const PAIRS = {
  'play --decisions with 10,000 lines against --auto': [
    decided(10_000),
    play('monopoly', ...setup, '--max-steps', '20001'),
  ],
  'simulate with 1,000 players, with --rotate against without': [crowd(10, 1000, '--rotate'), crowd(10, 1000)],
};

for (const [name, pair] of Object.entries(PAIRS)) {
  const [mine, theirs] = race(
    pair.map((args) => () => node([CLI, ...args, '--force'])),
    1,
  );
  show(name, mine / theirs, '× the time', {}, `${figure(mine)} against ${figure(theirs)} ms`);
}

for (const [name, argsOf] of Object.entries(COMMANDS)) {
  const [small, large] = [1, 10].map((size) => peakOf(argsOf(size), 512));
  show(name, large.ms / small.ms, '× the time', FLOOR, `${figure(large.ms)} ms`);
  show(name, large.peak / small.peak, '× the memory', FLOOR, `${large.peak} MB`);
}
