/** One live connection to a table, which comes back by itself and takes up where it left off. */
import { WebSocket } from 'isows';
import ReconnectingWebSocket from 'partysocket/ws';
import type { Seen } from 'turnlog';

/** Whether a table is being told of changes. `refusal` is the server's reason, if it is there and says no. */
export type LineStatus = { readonly up: true } | { readonly up: false; readonly refusal?: string };

/** The server sends a sign of life every 15 seconds. */
const LONGEST_SILENCE_MS = 35_000;

/** In Node, a socket that is given up while it connects has an error that would end the program. */
class Socket extends (WebSocket as typeof globalThis.WebSocket) {
  constructor(url: string) {
    super(url);
    this.addEventListener('error', () => {});
  }
}

/** A browser does not say why a WebSocket was refused, so the same is asked over HTTP. */
async function refusalAt(url: string): Promise<string | undefined> {
  try {
    const response = await fetch(url, { referrerPolicy: 'no-referrer', signal: AbortSignal.timeout(5000) });
    return ((await response.json()) as { message?: string }).message;
  } catch {
    return undefined;
  }
}

/** Tells the story so far and then each change, until the result is called. */
export function follow(link: string, onSeen: (seen: Seen) => void, onLine: (line: LineStatus) => void): () => void {
  let known = '';
  let isUp: boolean | undefined;
  let isStopped = false;
  let failures = 0;
  let silence: ReturnType<typeof setTimeout> | undefined;

  const socket = new ReconnectingWebSocket(() => `${link.replace(/^http/i, 'ws')}/live${known}`, [], {
    WebSocket: Socket,
    // Spread out, so that a server which starts again does not get everybody at once.
    minReconnectionDelay: 250 + Math.random() * 500,
    maxReconnectionDelay: 3000,
    connectionTimeout: 15_000,
  });

  function goDown(): void {
    clearTimeout(silence);
    if (isStopped || isUp === false) return;
    isUp = false;
    onLine({ up: false });
  }

  function awaitSignOfLife(): void {
    clearTimeout(silence);
    silence = setTimeout(() => {
      goDown();
      socket.reconnect();
    }, LONGEST_SILENCE_MS);
  }

  socket.onopen = awaitSignOfLife;
  socket.onclose = goDown;
  socket.onerror = async () => {
    goDown();
    // One failure may be no more than a server that is just starting.
    if (++failures < 2) return;
    const refusal = await refusalAt(`${link}/live`);
    if (refusal !== undefined && failures >= 2 && !isStopped) onLine({ up: false, refusal });
  };
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    awaitSignOfLife();
    if (data === '') return;
    const seen = JSON.parse(data) as Seen;
    // What comes with a failure may lack steps, so the story is then asked for anew.
    known = seen.failure ? '' : `?after=${seen.step}&undos=${seen.undos}&version=${seen.version}`;
    const wasUp = isUp;
    isUp = true;
    failures = 0;
    onSeen(seen);
    if (!wasUp && !isStopped) onLine({ up: true });
  };

  return () => {
    isStopped = true;
    clearTimeout(silence);
    socket.close();
  };
}
