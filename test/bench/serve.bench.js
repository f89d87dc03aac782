// Floors, all on loopback:
// - 1,000 games of Isles with 3,000 open connections, and 12 moves in each, all at once, fit in 512 MB.
// - A folder of 10,000 idle games starts in at most 1.2× the time of an empty one.
// - With 200 games at once, `serve` takes at least as many moves a second as boardgame.io's server with its file storage.
//
// There, both serve Pig to two players and an onlooker. A game's next move is sent once all three are told of its last.
// We tell a move when it is synced to the disk. boardgame.io tells it before it writes, and never syncs.
// It rewrites a game's log at each move, so the games are kept short. The servers take turns, after a round to warm up.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figure, inOwnProcesses, median, scratch, show } from './measure.js';
import { ourGame, peerGame, request, startOurs, startPeer } from './served-games.js';

const PIG = 'docs/examples/pig.ts';
/** No game ends early. */
const SETUP = { goal: 1000 };
const decide = ({ pot }) => (pot >= 20 ? 'hold' : 'roll');
const ourPig = (server) => ourGame(server, { setup: SETUP, bots: { 1: 'person' } }, 3, ({ view }) => decide(view));

/** Twenty at a time, so that no queue of connections overflows. */
async function openGames(count, open) {
  const games = [];
  while (games.length < count) games.push(...(await Promise.all(Array.from({ length: 20 }, open))));
  return games;
}

/** Plays all the games at once. Gives the milliseconds of each move. */
async function play(games, moves) {
  const times = [];
  await Promise.all(
    games.map(async (game) => {
      for (let made = 0; made < moves; made++) {
        const began = performance.now();
        await game.move();
        times.push(performance.now() - began);
      }
    }),
  );
  return times;
}

async function memory() {
  const [GAMES, OPEN_FILES] = [1000, 7200];
  const { hard } = process.report.getReport().userLimits?.open_files ?? {};
  assert.ok(!(hard < OPEN_FILES), `This needs ${OPEN_FILES} open files, and "ulimit -Hn" is ${hard}.`);
  const server = await startOurs('test/isles/isles.ts', scratch('games'));
  const idle = await server.usage();
  const open = () => ourGame(server, { setup: { players: 3 } }, 3, ({ choices }) => choices[0].legal[0]);
  const games = await openGames(GAMES, open);
  await play(games, 12);
  const { peak } = await server.usage();
  const what = `${figure(GAMES)} games of Isles with ${figure(3 * GAMES)} connections`;
  show(what, peak, ' MB', { atMost: 512 }, `${figure(idle.peak)} MB with none`);
  for (const game of games) game.close();
  await server.stop();
}

async function starting() {
  const GAMES = 10_000;
  const [empty, full] = [scratch('games'), scratch('games')];
  const first = await startOurs(PIG, full);
  const game = await ourPig(first);
  await play([game], 30);
  const [{ id }] = (await request(`${first.link}/games`)).games;
  game.close();
  await first.stop();
  const record = readFileSync(join(full, `${id}.jsonl`));
  for (let copy = 1; copy < GAMES; copy++) writeFileSync(join(full, `${id}-${copy}.jsonl`), record);

  async function timeStart(folder) {
    const began = performance.now();
    const server = await startOurs(PIG, folder);
    const started = performance.now();
    const { games } = await request(`${server.link}/games`);
    const listing = performance.now() - started;
    assert.equal(games.filter(({ step }) => step === 30).length, folder === full ? 20 : 0);
    await server.stop();
    return { start: started - began, listing };
  }
  const rounds = [];
  for (let round = 0; round < 7; round++) rounds.push([await timeStart(empty), await timeStart(full)]);
  const [start, listing] = ['start', 'listing'].map((part) => figure(median(rounds.map(([, many]) => many[part]))));
  const ratio = median(rounds.map(([none, many]) => many.start / none.start));
  const detail = `${start} ms, and ${listing} ms more for the host's first list`;
  show(`a start with ${figure(GAMES)} idle games, against one with none`, ratio, '×', { atMost: 1.2 }, detail);
}

async function moving() {
  const [GAMES, MOVES, ROUNDS] = [200, 20, 3];
  async function round(server, open) {
    const games = await openGames(GAMES, () => open(server));
    const [before, began] = [await server.usage(), performance.now()];
    const times = await play(games, MOVES);
    const [seconds, after] = [(performance.now() - began) / 1000, await server.usage()];
    for (const game of games) game.close();
    const slowest = times.toSorted((a, b) => b - a)[Math.floor(times.length / 100)];
    return { rate: times.length / seconds, slowest, cpu: (after.cpu - before.cpu) / times.length };
  }
  const [ours, peer] = [await startOurs(PIG, scratch('games')), await startPeer(scratch('games'))];
  const peerPig = (server) => peerGame(server, SETUP, decide);
  const all = [];
  while (all.length <= ROUNDS) all.push([await round(ours, ourPig), await round(peer, peerPig)]);
  await Promise.all([ours.stop(), peer.stop()]);

  const rounds = all.slice(1);
  const ratio = median(rounds.map(([our, their]) => our.rate / their.rate));
  show(`moves a second in ${GAMES} games at once, against boardgame.io`, ratio, '×', { atLeast: 1 });
  for (const [side, name] of ['turnlog', 'boardgame.io'].entries()) {
    const usual = (part) => median(rounds.map((both) => both[side][part]));
    const slowest = `the slowest 1 % take ${figure(usual('slowest'))} ms or more`;
    show(name, usual('rate'), ' moves a second', {}, `${slowest}; ${figure(usual('cpu'))} ms of processor time a move`);
  }
}

await inOwnProcesses({ memory, starting, moving });
