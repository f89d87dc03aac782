// A seeded mutation fuzzer for every reader. The tests and the benchmarks both use it.
import assert from 'node:assert/strict';
import { openText } from '../../packages/core/src/replay/open-record.ts';
import { readMove } from '../../packages/core/src/engine/options-as-text.ts';
import { catchProblem, unwrap, ProblemError } from '../../packages/core/src/problem/problem-error.ts';
import knights, { parseMap } from '../../packages/core/src/games/knights/index.ts';
import monopoly, { parsePlayers, parseTiles } from '../../packages/core/src/games/monopoly/index.ts';
import { begin, diff, formatProblem, load, migrate, play, save, verify } from '../../packages/core/src/index.ts';
import { replayChecked } from '../../packages/core/src/replay/replay-checked.ts';
import { parseDraws } from '../../packages/replay-cli/src/storage/draws-file.ts';
import { parseSetupFile } from '../../packages/replay-cli/src/storage/setup-file.ts';

const MARKS = [...'\n\r\t ,;:#"\'“”{}[]\\/-.019\0\uFEFF\u2028é😀'.matchAll(/./gsu)].flat().concat('\uD800', '/*', '//');
const VALUES =
  'null true 0 1 2 -1 -0 0.5 1e999 9007199254740991 "" [] {} [null] [[]] {"toString":0} "__proto__" "constructor" "type" "events" "draws" "decision" "failed" "outcome"'.split(
    ' ',
  );
const LINES = [
  '{}',
  '{"draws":[1],"dropDraws":1}',
  '{"failed":{"step":2,"law":"x"}}',
  '{"decision":null}',
  '{"events":[]}',
];

/** Gives whole numbers below a limit, the same ones for the same seed. */
function generator(seed) {
  let state = seed;
  return (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

/** The text with one change: to a few characters, a value or a line. */
function mutate(text, below) {
  const pick = (items) => items[below(items.length)];
  const splice = (from, length, added = '') => text.slice(0, from) + added + text.slice(from + length);
  const swap = (pattern, change) => {
    const found = pick([...text.matchAll(pattern)]);
    return found ? splice(found.index, found[0].length, change(found[0])) : text;
  };
  const at = below(text.length + 1);
  return pick([
    () => text.slice(0, at),
    () => splice(at, 1 + below(8)),
    () => splice(at, below(2), pick(MARKS)),
    () => splice(at, 0, text.slice(below(text.length)).slice(0, below(30))),
    () => splice(at, 0, pick(MARKS).repeat(below(300))),
    () => swap(/\d/g, () => below(10)),
    () => swap(/"[^"\n]*"|\w+/g, () => pick(VALUES)),
    () => swap(/(?<=:)(?:"[^"\n]*"|\w+|\[[^[\]]*\]|\{[^{}]*\})/g, () => pick(VALUES)),
    () => swap(/.+\n/g, (line) => pick(['', line + line, `${pick(text.split('\n'))}\n`, `${pick(LINES)}\n${line}`])),
  ])();
}

const TILES = 'Tile Start # go\nOwnableTile "Old Road" 30 5\nTaxTile;Tax;10\nLuckTile,Luck,50,1,9\nJailTile Jail 1\n';
const PLAYERS = 'HumanPlayer 40 Ann Lee\nAgressivePlayer,40,"Bo"\n';
const MAP = `name: Tiny ; a comment\nneed: 1\nknight: eater 0/3\nknight: builder 1/2\n${'knight: jumper\n'.repeat(3)}cell t: teleport 1,1\ncell d: dentist 2 every 3\nmap:\nS.t%\nd*2L\n`;
const SETUP = { tiles: unwrap(parseTiles(TILES)), players: unwrap(parsePlayers(PLAYERS)), maxTurns: 6 };
const LIMITS = { maxSteps: 30 };

function shortRecord(game, options) {
  let { recording } = unwrap(begin(game, options));
  for (let turn = 0, next; turn < 4 && (next = recording.match.next).kind === 'choice'; turn++)
    ({ recording } = unwrap(play(recording, { seat: next.seat, decision: next.legal[turn % next.legal.length] })));
  return save(recording);
}

function stepsOf(game, text) {
  return Array.from(replayChecked(openText(game, text), LIMITS), ({ step }) => step);
}

/** A refusal must be put into words without a crash. */
function worded(result) {
  if (result._tag === 'Left') assert(formatProblem(result.left));
  return result.right;
}

function diffed(game, a, b) {
  try {
    diff(game, a, b, LIMITS);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
  }
}

function readersOfGame(name, game, options) {
  const record = shortRecord(game, options);
  const steps = stepsOf(game, record);
  const eventsOf = (some) => some.map(({ events }) => events);
  const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');
  const newer = { ...game, version: game.version + 1, previous: [game] };
  const readRecord = (text) => {
    const { status } = verify(game, text, LIMITS);
    if (status === 'ok') {
      const events = eventsOf(stepsOf(game, text));
      assert.deepEqual(events, eventsOf(steps).slice(0, events.length));
    }
    worded(load(game, text, LIMITS));
    const migrated = migrate(newer, text, LIMITS).text;
    // A changed state gets only new digests of the state, so a step that had no digest still has none.
    const expected = status === 'stateChanged' ? /^(ok|unchecked)$/ : /^ok$/;
    if (migrated) assert.match(verify(newer, migrated, LIMITS).status, expected);
  };
  return {
    [`${name} record`]: [record, readRecord],
    [`${name} event log`]: [jsonLines(steps), (text) => diffed(game, record, text)],
    [`${name} bare events`]: [jsonLines(eventsOf(steps).flat()), (text) => diffed(game, text, record)],
  };
}

/** For each reader: a sample, and a function that throws if the reader mishandles a text. */
export const READERS = {
  tiles: [TILES, (text) => worded(parseTiles(text))],
  players: [PLAYERS, (text) => worded(parsePlayers(text))],
  map: [MAP, (text) => worded(parseMap(text))],
  draws: ['1 2, 3;4 # dice\n"5"\r\n-6\n', (text) => worded(parseDraws(text))],
  setup: [
    '{ // a comment\n"a": [1, {"b": "c"}],\n"d": null,\n}\n',
    (text) => assert((worded(parseSetupFile(text))?.lineOf(['a', 1, 'b']) ?? 1) >= 1),
  ],
  decision: [
    '{"to":[1,2]}',
    (text) =>
      worded(
        catchProblem(() =>
          readMove({}, { step: 0, seats: [], next: { kind: 'choice', seat: 0, legal: ['buy', { to: [1, 2] }] } }, text),
        ),
      ),
  ],
  ...readersOfGame('seeded', monopoly, { setup: SETUP, seed: '1' }),
  ...readersOfGame('scripted', monopoly, { setup: SETUP, draws: Array.from({ length: 16 }, (_, n) => 1 + (n % 3)) }),
  ...readersOfGame('Knights', knights, { setup: unwrap(parseMap(MAP)), seed: '1' }),
};

/** Feeds a reader `count` damaged copies of its sample. Gives an input for each failure, and the longest time in ms. */
export function fuzz(name, count, seed) {
  const [sample, read] = READERS[name];
  const below = generator(seed);
  const finds = new Map();
  let slowest = 0;
  for (let run = 0; run < count; run++) {
    let text = sample;
    do text = mutate(text, below);
    while (below(3) === 0);
    const began = performance.now();
    try {
      read(text);
    } catch (error) {
      finds.set(String(error).split('\n')[0], { text, stack: error.stack });
    }
    slowest = Math.max(slowest, performance.now() - began);
  }
  return { finds: [...finds.values()], slowest };
}
