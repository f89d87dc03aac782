import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';

import { Worker } from 'node:worker_threads';

import seedrandom from 'seedrandom';
import monopoly, { example } from '../../dist/core/games/monopoly/index.js';
import { simulate } from '../../dist/core/index.js';
import { figure, fromSource, race, show } from './measure.js';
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
  const { default: game } = await fromSource(`docs/examples/${name}.ts`);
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

async function againstPeer() {
  // The sample games are played on immer, which would slow the rules down for the rest of this thread.
  const sampling = `import(${JSON.stringify(new URL('peer.js', import.meta.url).href)}).then(({ sampleGames }) =>
    require('node:worker_threads').parentPort.postMessage(sampleGames(30).map(({ steps, state }) => ({ steps, state }))))`;
  const [samples] = await once(new Worker(sampling, { eval: true }), 'message');
  const games = 20_000;
  let turns = 0;
  const onGame = ({ game, winners }) => assert.deepEqual(winners, [samples[game].state.winner]);
  simulate(monopoly, { setup: example, seed: 'bench', games: samples.length, onGame });
  // A turn is one automatic step.
  const counting = { ...monopoly, advance: (...args) => (turns++, monopoly.advance(...args)) };
  const [peer, ours] = race(
    [() => samples.forEach(playOnPeer), () => simulate(monopoly, { setup: example, seed: 'bench', games })],
    25,
  );
  simulate(counting, { setup: example, seed: 'bench', games });
  const [peerRate, ourRate] = [
    (samples.reduce((sum, { state }) => sum + state.turns, 0) / peer) * 1000,
    (turns / ours) * 1000,
  ];
  show(
    "one thread against boardgame.io's bare reducer",
    ourRate / peerRate,
    '×',
    { atLeast: 400 },
    `${figure(ourRate)} against ${figure(peerRate)} turns a second`,
  );
}

// A simulation's thread only ever plays one game, so each gets a process of its own.
const PARTS = {
  monopoly: againstPeer,
  'tic-tac-toe': () => againstLoop('tic-tac-toe', 100_000),
  pig: () => againstLoop('pig', 20_000),
};
if (process.argv[2]) await PARTS[process.argv[2]]();
else
  process.exitCode = Math.max(
    ...Object.keys(PARTS).map(
      (part) => spawnSync(process.execPath, [process.argv[1], part], { stdio: 'inherit' }).status,
    ),
  );
