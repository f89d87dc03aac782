/** A table over a WebSocket. Each message is a `Seen`, or else empty, to show that the line is up. */
import type { WebSocket } from 'ws';
import type { Table } from '#core/screen';
import { LIMITS } from './requests.js';

/** The client gives up on a line that is silent for twice as long. */
const SIGN_OF_LIFE_MS = 15_000;

/** Tells the socket all that the table tells, until it closes. A reader who falls behind is cut off, and catches up later. */
export async function tellOver(socket: WebSocket, table: Table): Promise<void> {
  if (socket.readyState !== socket.OPEN) return;
  let mostUnread: number | undefined;
  const keepUp = (): void => {
    if (socket.bufferedAmount > (mostUnread ?? LIMITS.unreadBytes)) socket.terminate();
  };
  const stopWatching = table.watch((seen) => {
    const message = JSON.stringify(seen);
    mostUnread ??= Buffer.byteLength(message) + LIMITS.unreadBytes;
    keepUp();
    socket.send(message);
  });

  let hasAnswered = true;
  const signsOfLife = setInterval(() => {
    if (!hasAnswered) return socket.terminate();
    hasAnswered = false;
    socket.send('');
    socket.ping();
  }, SIGN_OF_LIFE_MS);
  socket.on('pong', () => (hasAnswered = true)).on('ping', keepUp);
  socket.on('message', () => socket.close(1003, 'Moves go to LINK/move.'));

  await new Promise((resolve) => socket.once('close', resolve));
  clearInterval(signsOfLife);
  stopWatching();
}
