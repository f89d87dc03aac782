// Floors: `step` takes 9× as many turns a second as boardgame.io's bare reducer, and does not slow down as a game grows.
//
// Both engines play the same 100 example games of Monopoly, and must agree on the winner, the turns and everyone's money.
// boardgame.io is handed its dice (see peer.js), while `step` draws its own. They take turns for 11 rounds, and the median
// of the rounds' ratios counts.
import assert from 'node:assert/strict';
import monopoly, { example } from 'turnlog/games/monopoly';
import { start, step, unwrap } from 'turnlog';
import { figure, race, show } from './measure.js';
import { playOnPeer } from './peer.js';
import { playedGames, stepThrough } from './played-games.js';

const games = playedGames(monopoly, 100, example);
const turns = games.reduce((sum, { state }) => sum + state.turns, 0);

for (const played of games) assert.deepEqual(stepThrough(monopoly, played).state, played.state);
const playHere = (played) => stepThrough(monopoly, played);

const [peer, ours] = race([() => games.forEach(playOnPeer), () => games.forEach(playHere)], 11);
const rate = (ms) => figure((turns / ms) * 1000);
show(
  "step against boardgame.io's bare reducer",
  peer / ours,
  '×',
  { atLeast: 9 },
  `${rate(ours)} against ${rate(peer)} turns a second`,
);

function stepOn(match, steps) {
  for (let taken = 0; taken < steps; taken++) {
    const { next } = match;
    match = unwrap(
      step(monopoly, match, next.kind === 'choice' ? { seat: next.seat, decision: 'buy' } : undefined),
    ).match;
  }
  return match;
}

const untaxed = example.tiles.map((tile) => (tile.kind === 'tax' ? { ...tile, tax: 1 } : tile));
const rich = example.players.map((player) => ({ ...player, money: 10_000_000 }));
const early = stepOn(
  unwrap(start(monopoly, { setup: { tiles: untaxed, players: rich, maxTurns: 1_000_000 }, seed: 'long' })),
  1000,
);
const late = stepOn(early, 99_000);
const [atEarly, atLate] = race([() => stepOn(early, 2000), () => stepOn(late, 2000)], 41);
show('a step at step 100,000 against one at step 1,000', atLate / atEarly, '×', { atMost: 1.25 });
