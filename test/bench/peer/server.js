// Pig, as in docs/examples/pig.ts, on boardgame.io's server with its FlatFile storage. It prints its address.
// node-persist is held at 3.1.0, the oldest that boardgame.io asks for: 3.1.3 makes each write wait for a timer of a second.
import { createRequire } from 'node:module';

const { FlatFile, Origins, Server } = createRequire(import.meta.url)('boardgame.io/server');

const pig = {
  name: 'pig',
  // Ours has no undo either, and boardgame.io would store earlier states for it.
  disableUndo: true,
  setup: ({ ctx }, { goal }) => ({ scores: Array(ctx.numPlayers).fill(0), pot: 0, goal }),
  moves: {
    roll({ G, random, events }) {
      const value = random.D6();
      G.pot = value === 1 ? 0 : G.pot + value;
      if (value === 1) events.endTurn();
    },
    hold({ G, ctx, events }) {
      G.scores[ctx.playOrderPos] += G.pot;
      G.pot = 0;
      if (G.scores[ctx.playOrderPos] >= G.goal) events.endGame({ winner: ctx.currentPlayer });
      else events.endTurn();
    },
  },
};

const server = Server({ games: [pig], db: new FlatFile({ dir: process.argv[2] }), origins: [Origins.LOCALHOST] });
// It has no option for the address, but hands `port` to Node's `listen` as it is.
const { appServer } = await server.run({ port: { host: '127.0.0.1', port: 0 } });
const { address, port } = appServer.address();
console.log(`http://${address}:${port}`);
