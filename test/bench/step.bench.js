import assert from 'node:assert/strict';
import monopoly, { example } from '../../dist/core/games/monopoly/index.js';
import { start, step } from '../../dist/core/index.js';
import { figure, race, show, unwrap } from './measure.js';
import { playOnPeer, sampleGames } from './peer.js';

const games = sampleGames(100);
const turns = games.reduce((sum, { state }) => sum + state.turns, 0);

function playHere({ seed, steps, state }) {
  let match = unwrap(start(monopoly, { setup: example, seed }));
  for (const { seat, decision } of steps) match = unwrap(step(monopoly, match, decision && { seat, decision })).match;
  assert.equal(match.state.winner, state.winner);
  assert.equal(match.state.turns, state.turns);
}

const [peer, ours] = race([() => games.forEach(playOnPeer), () => games.forEach(playHere)], 11);
const rate = (ms) => figure((turns / ms) * 1000);
show(
  "step against boardgame.io's bare reducer",
  peer / ours,
  '×',
  { atLeast: 15 },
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
show('a step at step 100,000 against one at step 1,000', atLate / atEarly, '×', { atMost: 1.1 });
