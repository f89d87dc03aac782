// One game of the deck-builder over HTTP. In a project that has turnlog, with this file and deck-builder.ts copied in:
//   npm install esbuild zod
//   npx esbuild server.ts --bundle --platform=node --format=esm --packages=external --outfile=server.mjs
//   node server.mjs game.jsonl 8080
// It prints a secret URL for each seat. `curl -N URL` follows the game, `curl URL/move -d '{"decision":"end"}'` moves,
// and `curl -X POST URL/undo` takes a move back. Started again with the same file, it goes on at the same URLs.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, renameSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { begin, formatProblem, load, play, save, stepsFor, undo, unwrap, viewFor } from 'turnlog';
import type { Move, OrProblem, Progress } from 'turnlog';
import { z } from 'zod';
import game, { type DeckBuilder } from './deck-builder.js';

const [file = 'game.jsonl', port = '8080'] = process.argv.slice(2);
const REFUSALS = new Set(['illegal', 'wrongSeat', 'wrongStep', 'undone', 'cannotUndo', 'gameOver']);
const meantFor = z.strictObject({ step: z.int().optional(), undos: z.int().optional() });
const moveSchema = meantFor.extend({
  decision: z.custom<Move<DeckBuilder>['decision']>((given) => given !== undefined), // `play` checks the rest.
});

/** Whole or not at all, and for this user's eyes only. */
function replaceFile(path: string, text: string): void {
  writeFileSync(`${path}.draft`, text, { mode: 0o600, flush: true });
  renameSync(`${path}.draft`, path);
}

const server = createServer((request, response) => void serve(request, response));
await once(server.listen(Number(port), '127.0.0.1'), 'listening'); // First, so that a start that fails touches nothing.
if (!existsSync(file)) {
  const first = unwrap(begin(game, { seed: randomUUID() }));
  replaceFile(`${file}.tokens`, first.recording.match.seats.map(() => randomUUID()).join('\n'));
  replaceFile(file, first.append);
}
const tokens = readFileSync(`${file}.tokens`, 'utf8').split(/\s/).filter(Boolean);
const found = readFileSync(file, 'utf8');
if (!found.endsWith('\n')) replaceFile(file, save(unwrap(load(game, found)))); // A crash has torn the last line.
let recording = unwrap(load(game, readFileSync(file, 'utf8')));
let goodLength = statSync(file).size;
const seatOfFollower = new Map<ServerResponse, number>();

function tell(follower: ServerResponse, seat: number, progress: Omit<Progress<DeckBuilder>, 'append'>): void {
  const news = { ...viewFor(progress.recording, seat), steps: stepsFor(progress, seat) };
  follower.write(`data: ${JSON.stringify(news)}\n\n`);
}

function follow(response: ServerResponse, seat: number): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).on('close', () => seatOfFollower.delete(response));
  seatOfFollower.set(response, seat);
  tell(response, seat, { recording, steps: [] });
}

function refuse(response: ServerResponse, status: number, error: string): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify({ error })}\n`);
}

/** Stores first, and tells afterwards. A move that cannot be stored is refused, and may be sent again. */
function commit(response: ServerResponse, result: OrProblem<Progress<DeckBuilder>>): void {
  if ('left' in result) {
    if (REFUSALS.has(result.left.kind)) return refuse(response, 409, formatProblem(result.left));
    console.error(result.left); // A fault of the rules may quote any secret, and holds the whole record.
    return refuse(response, 500, 'The rules failed.');
  }
  if (statSync(file).size !== goodLength) return refuse(response, 500, 'The record has changed. Restart the server.');
  try {
    appendFileSync(file, result.right.append, { flush: true });
  } catch {
    truncateSync(file, goodLength);
    return refuse(response, 503, 'The move could not be stored.');
  }
  goodLength += Buffer.byteLength(result.right.append);
  recording = result.right.recording;
  for (const [follower, seat] of seatOfFollower) tell(follower, seat, result.right);
  response.writeHead(204).end();
}

async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, token = '', ...path] = (request.url ?? '').split('/');
  const seat = tokens.indexOf(token);
  const route = `${request.method} /${path.join('/')}`;
  if (seat < 0) return refuse(response, 403, 'The URL must start with the token of a seat.');
  if (route === 'GET /') return follow(response, seat);
  if (!/^POST \/(move|undo)$/.test(route)) return refuse(response, 404, 'Use GET URL, POST URL/move or POST URL/undo.');
  const length = request.headers['transfer-encoding'] ? Infinity : Number(request.headers['content-length'] ?? 0);
  if (length > 2000) return refuse(response, 413, 'A request needs a Content-Length of at most 2000.');
  const body = length === 0 ? {} : await json(request).catch(() => undefined);
  const back = route === 'POST /undo' && meantFor.safeParse(body).data;
  if (back) return commit(response, undo(recording, seat, back));
  const move = route === 'POST /move' && moveSchema.safeParse(body).data;
  if (move) return commit(response, play(recording, { ...move, seat }));
  return refuse(response, 400, 'A move is JSON, { decision, step?, undos? }, and an undo is { step?, undos? }.');
}

const bound = z.object({ port: z.int() }).parse(server.address()).port;
for (const [seat, { name }] of recording.match.seats.entries())
  console.log(`${name}: http://127.0.0.1:${bound}/${tokens[seat]}`);
