/** The requests of the host. Only these are answered with a record, or with the facts of a failure. */
import { readFile } from 'node:fs/promises';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';
import { REFEREE } from '#core/engine';
import { type Host, viewOfNothing } from '#core/live';
import { lawOf, problemIn, unwrap } from '#core/problem';
import type { GameList, GameStatus } from '../server/host-requests.js';
import { explain } from '../terminal/explain-problem.js';
import { type Games, withBots } from './games.js';
import type { Links } from './links.js';
import { checked, LIMITS, NOT_FOUND, Refusal, UnderWay } from './requests.js';

const BOTS = z.record(z.string().check(z.regex(/^(0|[1-9]\d{0,5})$/)), z.string());
const NEW_GAME = z.strictObject({ setup: z.optional(z.unknown()), bots: z.optional(BOTS) });
const PAGING = z.object({ before: z.optional(z.string()) });

const GAMES_A_PAGE = 20;
const FAILED_LISTED = 100;

/** Throws a problem as a refusal. It has this status, unless the rules or the disk are at fault. */
const refuseWith =
  (status: number) =>
  (error: unknown): never => {
    const problem = problemIn(error);
    throw new Refusal(
      problem.kind === 'notStored' ? 503 : lawOf(problem) ? 500 : status,
      problem.kind,
      explain(problem),
    );
  };

const nameIn = ({ params }: FastifyRequest): string => (params as { name: string }).name;

async function recordIn(file: string | undefined, reply: FastifyReply): Promise<Buffer> {
  if (file === undefined) throw NOT_FOUND;
  const bytes = await readFile(file);
  reply.type('text/plain; charset=utf-8');
  return bytes;
}

/** Adds the host's requests. A game that is started with no setup gets `usualSetup`. */
export function addHostRoutes(app: FastifyInstance, games: Games, links: Links, usualSetup: unknown): void {
  const requests = new UnderWay('requests under way');

  function route(
    method: 'GET' | 'POST',
    path: string,
    handle: (request: FastifyRequest, reply: FastifyReply) => Promise<unknown>,
  ): void {
    app.route({
      method,
      url: `/:token/${path}`,
      bodyLimit: LIMITS.host.bodyBytes,
      async onRequest({ holder }) {
        if (holder !== 'host') throw NOT_FOUND;
      },
      handler: (request, reply) => requests.during(request, LIMITS.host.connections, () => handle(request, reply)),
    });
  }

  async function statusOf(id: string, host: Host): Promise<GameStatus> {
    const known = viewOfNothing(host.recording, null);
    const seen = await host.seen(REFEREE, { after: known.step, undos: known.undos });
    const { seats: players, step, waitingFor, outcome, failure } = seen;
    return { ...links.ofGame(id, players.length), players, step, waitingFor, outcome, failure: failure?.message };
  }

  function atGame<Result>(request: FastifyRequest, work: (host: Host) => Promise<Result>): Promise<Result> {
    if (!games.has(nameIn(request))) throw NOT_FOUND;
    return games.use(nameIn(request), work).catch(refuseWith(500));
  }

  route('POST', 'games', async ({ body = {} }, reply) => {
    const { setup = usualSetup, bots = {} } = checked(
      NEW_GAME,
      body,
      'JSON: { setup?, bots? }, with bots from seat to name',
    );
    const { id, recording } = await games.begin(setup, bots).catch(refuseWith(400));
    await games.store(id, recording).catch(refuseWith(503));
    // Its bots and its automatic steps go on from here. If one fails, the list of games says so.
    await games.use(id, () => {}).catch(problemIn);
    reply.code(201);
    return links.ofGame(id, recording.match.seats.length);
  });

  route('GET', 'games', async ({ query }): Promise<GameList> => {
    const { before } = checked(PAGING, query, 'one id in ?before=ID');
    const older = (await games.ids()).filter((id) => before === undefined || id < before);
    const ids = older.slice(0, GAMES_A_PAGE);
    const listed: GameStatus[] = [];
    for (const id of ids) await games.use(id, async (host) => listed.push(await statusOf(id, host))).catch(problemIn);
    const failed = (await games.failedNames()).slice(0, FAILED_LISTED);
    const next = older.length > ids.length ? ids.at(-1) : undefined;
    return { games: listed, next, unloadable: games.unloadable(), failed };
  });

  route('GET', 'games/:name', (request) => atGame(request, (host) => statusOf(nameIn(request), host)));

  route('POST', 'games/:name/bots', async (request, reply) => {
    const bots = checked(BOTS, request.body, 'JSON from seat to name, as in { "1": "random" }');
    await atGame(request, (host) =>
      host
        .amend((now) => withBots(now, bots))
        .then(unwrap)
        .catch(refuseWith(400)),
    );
    reply.code(204);
    return null;
  });

  route('GET', 'games/:name/record', (request, reply) => recordIn(games.fileOf(nameIn(request)), reply));
  route('GET', 'failed/:name', (request, reply) => recordIn(games.failedFileOf(nameIn(request)), reply));
}
