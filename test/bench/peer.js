// The example Monopoly on boardgame.io's bare reducer: no client, no store, no undo and no log kept.
// Its draws and decisions are handed to it, so that it plays our very games and pays for no generator and no bot.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { example } from 'turnlog/games/monopoly';

// boardgame.io skips its own checks in production.
process.env.NODE_ENV = 'production';
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = createRequire(
  new URL('peer/package.json', import.meta.url),
)('boardgame.io/internal');
const { tiles, players, maxTurns } = example;

function pay(player, due) {
  const amount = Math.min(due, player.money);
  player.money -= amount;
  return amount;
}

function endTurn(G, seat, events) {
  if (G.players[seat].money === 0) {
    G.left--;
    G.owners = G.owners.map((owner) => (owner === seat ? null : owner));
  }
  G.turns++;
  let next = seat;
  do next = (next + 1) % players.length;
  while (G.players[next].money === 0);
  if (G.left === 1) events.endGame({ winner: next });
  else if (G.turns === maxTurns) events.endGame({ winner: null });
  else events.endTurn({ next: String(next) });
}

const game = ProcessGameConfig({
  disableUndo: true,
  setup: () => ({
    players: players.map(({ money }) => ({ money, tile: 0, jail: 0 })),
    owners: tiles.map(() => null),
    left: players.length,
    turns: 0,
  }),
  moves: {
    roll({ G, ctx, events }, die, luck, prize) {
      const seat = ctx.playOrderPos;
      const player = G.players[seat];
      if (player.jail > 0) {
        player.jail--;
        return endTurn(G, seat, events);
      }
      player.tile = (player.tile + die) % tiles.length;
      const tile = tiles[player.tile];
      if (tile.kind === 'tax') pay(player, tile.tax);
      else if (tile.kind === 'gain') player.money += tile.gain;
      else if (tile.kind === 'luck' && luck <= tile.chance) player.money += prize;
      else if (tile.kind === 'jail') player.jail = tile.turns;
      else if (tile.kind === 'ownable') {
        const owner = G.owners[player.tile];
        if (owner === null && player.money >= tile.price) return undefined;
        if (owner !== null && owner !== seat) G.players[owner].money += pay(player, tile.rent);
      }
      return endTurn(G, seat, events);
    },
    decide({ G, ctx, events }, decision) {
      const seat = ctx.playOrderPos;
      const player = G.players[seat];
      if (decision === 'buy') {
        pay(player, tiles[player.tile].price);
        G.owners[player.tile] = seat;
      }
      endTurn(G, seat, events);
    },
  },
});

const reducer = CreateGameReducer({ game });

/** Plays one of `playedGames` on boardgame.io, and checks that it ends as it did here. */
export function playOnPeer({ steps, state: ours }) {
  let state = InitializeGame({ game, numPlayers: players.length });
  for (const { decision, draws } of steps) {
    const [type, args] = decision ? ['decide', [decision]] : ['roll', draws];
    state = reducer(state, { type: 'MAKE_MOVE', payload: { type, args, playerID: state.ctx.currentPlayer } });
  }
  assert.equal(state.ctx.gameover.winner, ours.winner);
  assert.equal(state.G.turns, ours.turns);
  assert.equal(String(state.G.players.map(({ money }) => money)), String(ours.players.map(({ money }) => money)));
}
