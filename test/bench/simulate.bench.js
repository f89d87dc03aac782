import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';

import { Worker } from 'node:worker_threads';

import seedrandom from 'seedrandom';
import monopoly, { example } from '../../dist/core/games/monopoly/index.js';
import { simulate, start, unwrap } from '../../dist/core/index.js';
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

/**
 * The game's own functions with no engine around them: nothing is checked or copied, and one cheap generator is never seeded.
 * No engine can be quicker than this. It gives the first player's wins.
 */
function rulesAlone(game, setup, games, pick) {
  let [bits, state, wins] = [1, undefined, 0];
  function draw(min, max) {
    bits = (Math.imul(bits, 1_664_525) + 1_013_904_223) | 0;
    return min + (((bits >>> 16) * (max - min + 1)) >>> 16);
  }
  const context = { seat: 0, setup, draw, emit: (event) => (game.evolve[event.type](state, event, setup), state) };
  for (let index = 0; index < games; index++) {
    state = game.initial(setup);
    let next;
    while ((next = game.next(state, setup)).kind !== 'over') {
      context.seat = next.seat;
      if (next.kind === 'auto') game.advance(state, context);
      else game.decide(state, pick(state, next.legal, context), context);
    }
    wins += Number(next.winners[0] === 0);
  }
  return wins;
}

async function againstLoop(name, games, setup, atLeast) {
  const { default: own } = await fromSource(`docs/examples/${name}.ts`);
  const atRandom = (_state, legal, { draw }) => legal[draw(0, legal.length - 1)];
  const { default: game } = await fromSource(`docs/examples/${name}.ts`);
  let [ours, theirs] = [0, 0];
  const [engine, loop, alone] = race(
    [
      () => (ours = simulate(game, { games, bots: { 0: 'random', 1: 'random' } }).seats[0].wins),
      () => {
        theirs = 0;
        for (let index = 0; index < games; index++) theirs += LOOPS[name](seedrandom.tychei(index));
      },
      () => rulesAlone(own, setup, games, atRandom),
    ],
    5,
  );
  assert(Math.abs(ours - theirs) < 4 * Math.sqrt(games / 2));
  show(
    `${name} with random players against a plain loop`,
    loop / engine,
    '×',
    { atLeast },
    `${figure((games / engine) * 1000)} against ${figure((games / loop) * 1000)} games a second; the rules with no engine reach ${figure(loop / alone)}×`,
  );
}

async function againstPeer() {
  // The sample games are played in pure steps, which would slow the rules down for the rest of this thread.
  const sampling = `import(${JSON.stringify(new URL('peer.js', import.meta.url).href)}).then(({ sampleGames }) =>
    require('node:worker_threads').parentPort.postMessage(sampleGames(30).map(({ steps, state }) => ({ steps, state }))))`;
  const [samples] = await once(new Worker(sampling, { eval: true }), 'message');
  const games = 20_000;
  let turns = 0;
  const onGame = ({ game, winners }) => assert.deepEqual(winners, [samples[game].state.winner]);
  simulate(monopoly, { setup: example, seed: 'bench', games: samples.length, onGame });
  // A turn is one automatic step.
  const counting = { ...monopoly, advance: (...args) => (turns++, monopoly.advance(...args)) };
  const { default: own } = await fromSource('packages/core/src/games/monopoly/index.ts');
  const setup = structuredClone(unwrap(start(monopoly, { setup: example })).setup);
  const bots = own.seats(setup).map(({ bot }) => own.bots[bot ?? 'tricky']);
  const [peer, ours, alone] = race(
    [
      () => samples.forEach(playOnPeer),
      () => simulate(monopoly, { setup: example, seed: 'bench', games }),
      () => rulesAlone(own, setup, games, (state, legal, context) => bots[context.seat](state, legal, context)),
    ],
    15,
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
    `${figure(ourRate)} against ${figure(peerRate)} turns a second; the rules with no engine reach ${figure((ourRate / peerRate) * (ours / alone))}×`,
  );
}

// A simulation's thread only ever plays one game, so each gets a process of its own.
const PARTS = {
  monopoly: againstPeer,
  'tic-tac-toe': () => againstLoop('tic-tac-toe', 100_000, {}, 0.4),
  pig: () => againstLoop('pig', 20_000, { names: ['Ann', 'Bob'], goal: 100 }, 0.2),
};
if (process.argv[2]) await PARTS[process.argv[2]]();
else
  process.exitCode = Math.max(
    ...Object.keys(PARTS).map(
      (part) => spawnSync(process.execPath, [process.argv[1], part], { stdio: 'inherit' }).status,
    ),
  );
