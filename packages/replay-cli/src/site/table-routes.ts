/** The requests of seats and onlookers. */
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { isLeft } from 'fp-ts/lib/Either.js';
import * as z from 'zod/mini';
import type { Host, ToldBefore } from '#core/live';
import { formatProblem, type OrProblem, ProblemError } from '#core/problem';
import type { Games } from './games.js';
import type { PlaceAtTable } from './links.js';
import { tellOver } from './live-connection.js';
import { checked, LIMITS, NOT_FOUND, Refusal, UnderWay } from './requests.js';

const count = z.int().check(z.minimum(0));
const countAsText = z.optional(z.pipe(z.string().check(z.regex(/^\d{1,15}$/)), z.transform(Number)));

const UNDO = z.strictObject({ step: count, undos: count });
const MOVE = z.extend(UNDO, { decision: z.custom((given) => given !== undefined) });
const KNOWN = z.object({ after: countAsText, undos: countAsText, version: countAsText });

const STATUS_OF_FAILURE: Readonly<Record<string, number>> = { gameFailed: 500, notStored: 503 };

function placeOf({ holder }: FastifyRequest): PlaceAtTable {
  if (holder === 'host') throw NOT_FOUND;
  return holder;
}

const mostAtOnce = (request: FastifyRequest): number =>
  LIMITS[placeOf(request).seat === null ? 'onlooker' : 'seat'].connections;

function seatOf(request: FastifyRequest): number {
  const { seat } = placeOf(request);
  if (seat === null) throw new Refusal(403, 'badInput', 'An onlooker has no moves.');
  return seat;
}

/** What the asker has been told. Under another version of the rules the story may be another, so it is told anew. */
function knownBy({ query }: FastifyRequest, host: Host): ToldBefore {
  const { version, ...known } = checked(KNOWN, query, 'whole numbers in ?after=N&undos=M');
  return version === undefined || version === host.recording.game.version ? known : {};
}

/** Sets the status of a move or an undo, and gives its body. */
function answer(reply: FastifyReply, host: Host, result: OrProblem<void>): object | null {
  if (!isLeft(result)) {
    reply.code(204).header('Turnlog-Step', host.recording.match.step);
    return null;
  }
  const problem = result.left;
  reply.code(STATUS_OF_FAILURE[problem.kind] ?? 409);
  // The client asks for the facts, so that its tables refuse with a `Problem`, as any other does.
  const facts = 'problem' in (reply.request.query as object) && { problem };
  return { kind: problem.kind, message: formatProblem(problem), ...facts };
}

/** Adds `view`, `live`, `move` and `undo`. */
export function addTableRoutes(app: FastifyInstance, games: Games): void {
  const [requests, connections] = [new UnderWay('requests under way'), new UnderWay('live connections')];

  const atGame = <Result>(
    counter: UnderWay,
    request: FastifyRequest,
    work: (host: Host) => Result,
  ): Promise<Awaited<Result>> =>
    counter.during(request, mostAtOnce(request), async (): Promise<Awaited<Result>> => {
      const { id, seat } = placeOf(request);
      try {
        return await games.use(id, (host) => {
          if (seat !== null && seat >= host.recording.match.seats.length) throw NOT_FOUND;
          return work(host);
        });
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        throw new Refusal(500, 'gameFailed', 'This game does not load. Only its host is told why.');
      }
    });

  app.get('/:token/view', (request) =>
    atGame(requests, request, (host) => host.seen(placeOf(request).seat, knownBy(request, host))),
  );

  app.route({
    method: 'GET',
    url: '/:token/live',
    // Here a refusal can still have a status.
    async preHandler(request) {
      connections.assertRoom(request, mostAtOnce(request));
      await atGame(requests, request, (host) => knownBy(request, host));
    },
    handler() {
      throw new Refusal(426, 'badInput', 'This needs a WebSocket. A proxy on the way must pass those on.');
    },
    wsHandler: (socket, request) =>
      atGame(connections, request, (host) =>
        tellOver(socket, host.table(placeOf(request).seat, knownBy(request, host))),
      ).catch(() => socket.terminate()),
  });

  app.post('/:token/move', (request, reply) => {
    const move = { seat: seatOf(request), ...checked(MOVE, request.body, 'JSON: { decision, step, undos }') };
    return atGame(requests, request, async (host) => answer(reply, host, await host.move(move)));
  });

  app.post('/:token/undo', (request, reply) => {
    const [seat, meantFor] = [seatOf(request), checked(UNDO, request.body, 'JSON: { step, undos }')];
    return atGame(requests, request, async (host) => answer(reply, host, await host.undo(seat, meantFor)));
  });
}
