// Starts `turnlog serve` and boardgame.io's server, and sits at their games.
// Both are spoken to on bare sockets: their own clients do unequal work, which would take the cores from the servers.
//
// A game is `{ move, close }`. `move` makes one, and resolves when every connection has been told of it.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import { WebSocket } from 'ws';
import { CLI } from './measure.js';

const LONGEST_LIFE_MS = 600_000;

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function start(script, args) {
  const child = fork(script, args, {
    // boardgame.io skips its own checks, and its log of requests, in production.
    env: { ...process.env, NODE_ENV: 'production', NODE_EXTRA_CA_CERTS: undefined },
    execArgv: ['--import', new URL('tell-usage.js', import.meta.url).href],
    silent: true,
  });
  let said = '';
  child.stderr.on('data', (data) => (said += data));
  const onEarlyEnd = (status) => assert.fail(`${script} ended with ${status}:\n${said}`);
  child.on('close', onEarlyEnd);
  // A move that boardgame.io refuses gets no answer.
  const deadline = setTimeout(() => assert.fail(`${script} is not done in time:\n${said}`), LONGEST_LIFE_MS);
  const [printed] = await once(child.stdout, 'data');
  return {
    link: String(printed).trim(),
    /** The processor time of all its threads in milliseconds, and its peak memory in MB. */
    async usage() {
      child.send('usage');
      const [{ userCPUTime, systemCPUTime, maxRSS }] = await once(child, 'message');
      return { cpu: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS / 1024 };
    },
    async stop() {
      clearTimeout(deadline);
      child.off('close', onEarlyEnd).kill('SIGKILL');
      await once(child, 'close');
    },
  };
}

/** `game` is a path in the project. */
export const startOurs = (game, folder) =>
  start(CLI, ['serve', pathOf(`../../${game}`), '--dir', folder, '--port', '0']);

export const startPeer = (folder) => start(pathOf('peer/server.js'), [folder]);

/** The JSON of the answer. With a body, it is a POST. */
export async function request(url, body) {
  const post = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(url, post);
  const text = await response.text();
  assert.ok(response.ok, text);
  return JSON.parse(text);
}

/** What each connection was last told, and a way to wait until all are at a step. */
function newAudience(count) {
  const last = Array.from({ length: count });
  let check;
  return {
    last,
    tell: (index, told) => {
      last[index] = told;
      check?.();
    },
    allAt: (step) =>
      new Promise((resolve) => {
        check = () => last.every((told) => told?.step >= step) && resolve();
        check();
      }),
  };
}

/** A new game of ours, with `connections` open: the seats' first, then an onlooker's. `decide` is given a seat's `Seen`. */
export async function ourGame({ link }, start, connections, decide) {
  const { seats, onlooker } = await request(`${link}/games`, start);
  const { last, tell, allAt } = newAudience(connections);
  const sockets = last.map((_, index) =>
    new WebSocket(`${seats[index] ?? onlooker}/live`).on('message', (data) => {
      if (data.length > 0) tell(index, JSON.parse(data));
    }),
  );
  const { hostname, port } = new URL(link);
  const paths = seats.map((seat) => new URL(seat).pathname);
  const line = connect({ host: hostname, port, noDelay: true });
  async function send(method, seat, body) {
    const headers = `Host: ${hostname}\r\nContent-Type: text/plain\r\nContent-Length: ${Buffer.byteLength(body)}`;
    line.write(`${method} ${paths[seat]}/move HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
    const answer = String(await once(line, 'data'));
    assert.ok(answer.startsWith('HTTP/1.1 204'), answer);
  }
  // The server keeps a line open only once it has had a request.
  await Promise.all([send('OPTIONS', 0, ''), allAt(0)]);
  return {
    async move() {
      const seen = last.find(({ choices }) => choices.length > 0);
      const step = seen.step + 1;
      await send('POST', seen.seat, JSON.stringify({ decision: decide(seen), step, undos: seen.undos }));
      await allAt(step);
    },
    close: () => [line.destroy(), ...sockets.map((socket) => socket.terminate())],
  };
}

/** A new game of Pig for two and an onlooker, through boardgame.io's lobby and socket.io. `decide` is given its `G`. */
export async function peerGame({ link }, setupData, decide) {
  const { matchID } = await request(`${link}/games/pig/create`, { numPlayers: 2, setupData });
  const players = [];
  for (const playerID of ['0', '1']) {
    const joined = await request(`${link}/games/pig/${matchID}/join`, { playerID, playerName: playerID });
    players.push({ playerID, credentials: joined.playerCredentials });
  }
  const { last, tell, allAt } = newAudience(3);
  const EVENT = '42/pig,';
  const emit = (socket, ...event) => socket.send(EVENT + JSON.stringify(event));
  const sockets = [...players, {}].map(({ playerID, credentials }, index) => {
    const socket = new WebSocket(`${link}/socket.io/?EIO=4&transport=websocket`);
    // The packets of socket.io: 0 opens, 40 joins a namespace, and 2 is a ping.
    return socket.on('message', (data) => {
      const text = Buffer.from(data).toString();
      if (text.startsWith(EVENT)) {
        const [name, , told] = JSON.parse(text.slice(EVENT.length));
        const state = name === 'sync' ? told.state : told;
        if (name !== 'matchData') tell(index, { step: state['_stateID'], state });
      } else if (text.startsWith('0')) socket.send('40/pig,');
      else if (text.startsWith('40')) emit(socket, 'sync', matchID, playerID, credentials, 2);
      else if (text === '2') socket.send('3');
    });
  });
  await allAt(0);
  return {
    move() {
      const { step, state } = last[0];
      const seat = state.ctx.playOrderPos;
      const action = { type: 'MAKE_MOVE', payload: { type: decide(state.G), args: [], ...players[seat] } };
      emit(sockets[seat], 'update', action, step, matchID, players[seat].playerID);
      return allAt(step + 1);
    },
    close: () => sockets.map((socket) => socket.terminate()),
  };
}
