// Floor: on one thread, `simulate` plays 400× as many turns of Monopoly a second as boardgame.io's bare reducer.
//
// `simulate` plays 20,000 example games, and boardgame.io the first 30 of them, which must have the same winners (see
// peer.js). They take turns for 7 rounds, and the median of the rounds' ratios is taken. How V8 compiles the loop differs from one
// process to the next by some percent, so this is done in seven processes, and the median of those counts.
//
// Two plain figures show what an engine costs on tiny games: random players, against a loop that is written for that game.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import seedrandom from 'seedrandom';
import monopoly, { example } from 'turnlog/games/monopoly';
import { simulate } from 'turnlog';
import { figure, importGame, inOwnProcesses, node, race, show } from './measure.js';
import { playOnPeer } from './peer.js';

const LINES = '012 345 678 036 147 258 048 246'.split(' ').map((line) => line.split('').map(Number));

/** Plain loops with no engine. Each seeds one generator for each game, and gives the first player's wins. */
const LOOPS = {
  'tic-tac-toe'(random) {
    const board = [-1, -1, -1, -1, -1, -1, -1, -1, -1];
    const free = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    for (let left = 9, seat = 0; left > 0; seat = 1 - seat) {
      const pick = Math.floor(random() * left);
      board[free[pick]] = seat;
      free[pick] = free[--left];
      for (const [a, b, c] of LINES) if (board[a] === seat && board[b] === seat && board[c] === seat) return 1 - seat;
    }
    return 0;
  },
  pig(random) {
    const scores = [0, 0];
    for (let seat = 0, pot = 0; ;) {
      const die = random() < 0.5 ? 0 : 1 + Math.floor(random() * 6);
      if (die === 0 && (scores[seat] += pot) >= 100) return 1 - seat;
      if (die > 1) pot += die;
      else [seat, pot] = [1 - seat, 0];
    }
  },
};

async function againstLoop(name, games) {
  const game = await importGame(`docs/examples/${name}.ts`);
  let [ours, theirs] = [0, 0];
  const [engine, loop] = race(
    [
      () => (ours = simulate(game, { games, bots: { 0: 'random', 1: 'random' } }).seats[0].wins),
      () => {
        theirs = 0;
        for (let index = 0; index < games; index++) theirs += LOOPS[name](seedrandom.tychei(index));
      },
    ],
    5,
  );
  assert(Math.abs(ours - theirs) < 4 * Math.sqrt(games / 2));
  show(
    `${name} with random players against a plain loop`,
    loop / engine,
    '×',
    {},
    `${figure((games / engine) * 1000)} against ${figure((games / loop) * 1000)} games a second`,
  );
}

/** The turns a second of both sides, in this process. */
async function ratesAgainstPeer() {
  // The sample games are played in pure steps, which would slow the rules down for the rest of this thread.
  const urls = ['turnlog/games/monopoly', './played-games.js'].map((name) => import.meta.resolve(name));
  const sampling = `Promise.all(${JSON.stringify(urls)}.map((url) => import(url))).then(([{ default: game, example }, { playedGames }]) =>
    require('node:worker_threads').parentPort.postMessage(playedGames(game, 30, example).map(({ steps, state }) => ({ steps, state }))))`;
  const [samples] = await once(new Worker(sampling, { eval: true }), 'message');
  const games = 20_000;
  let turns = 0;
  const onGame = ({ game, winners }) => assert.deepEqual(winners, [samples[game].state.winner]);
  simulate(monopoly, { setup: example, seed: 'bench', games: samples.length, onGame });
  // A turn is one automatic step.
  const counting = { ...monopoly, advance: (...args) => (turns++, monopoly.advance(...args)) };
  const [peer, ours] = race(
    [() => samples.forEach(playOnPeer), () => simulate(monopoly, { setup: example, seed: 'bench', games })],
    7,
  );
  simulate(counting, { setup: example, seed: 'bench', games });
  return {
    peer: (samples.reduce((sum, { state }) => sum + state.turns, 0) / peer) * 1000,
    ours: (turns / ours) * 1000,
  };
}

function againstPeer() {
  const ratioOf = ({ ours, peer }) => ours / peer;
  const all = Array.from({ length: 7 }, () => JSON.parse(node([process.argv[1], 'rates'])));
  all.sort((a, b) => ratioOf(a) - ratioOf(b));
  const middle = all[3];
  show(
    "one thread against boardgame.io's bare reducer",
    ratioOf(middle),
    '×',
    { atLeast: 400 },
    `${figure(middle.ours)} against ${figure(middle.peer)} turns a second; ${figure(ratioOf(all[0]))}× to ${figure(ratioOf(all.at(-1)))}× by process`,
  );
}

if (process.argv[2] === 'rates') console.log(JSON.stringify(await ratesAgainstPeer()));
else
  await inOwnProcesses({
    monopoly: againstPeer,
    'tic-tac-toe': () => againstLoop('tic-tac-toe', 50_000),
    pig: () => againstLoop('pig', 10_000),
  });
