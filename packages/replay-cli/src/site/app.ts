/** The HTTP side of `serve`: who is asking, how often they may, and what every answer has in common. */
import { gzipSync } from 'node:zlib';
import rateLimit from '@fastify/rate-limit';
import websocket from '@fastify/websocket';
import { fastify, type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { BUILD_HEADER } from '../server/page-data.js';
import { reportError } from '../terminal/exit.js';
import type { Games } from './games.js';
import { addHostRoutes } from './host-routes.js';
import type { Links, PlaceAtTable } from './links.js';
import { LIMITS, NOT_FOUND, Refusal, sendRefusal, tokenOf } from './requests.js';
import { addTableRoutes } from './table-routes.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Whose link the request came by. */
    holder: PlaceAtTable | 'host';
  }
}

/** What is served. */
export interface Site {
  readonly games: Games;
  readonly links: Links;
  /** The table's page is the same for every seat of every game. */
  readonly pages: Readonly<Record<'host' | 'table' | 'build', string>>;
  readonly usualSetup: unknown;
}

/** A link is all the right there is, and no cookie is used. So a front end may lie anywhere. */
const HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Expose-Headers': 'Turnlog-Step',
  'Cache-Control': 'no-store',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'DENY',
  'X-Robots-Tag': 'noindex',
};

function withHeaders(reply: FastifyReply): FastifyReply {
  // What a seat is sent depends on its game alone.
  reply.raw.sendDate = false;
  return reply.headers(HEADERS);
}

const limitsOf = ({ holder }: FastifyRequest): (typeof LIMITS)['host' | 'seat' | 'onlooker'] =>
  LIMITS[holder === 'host' ? holder : holder.seat === null ? 'onlooker' : 'seat'];

function refusalOf(error: unknown, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  const { statusCode = 500 } = error as FastifyError;
  if (statusCode === 413)
    return new Refusal(413, 'tooLarge', `A body may have ${request.routeOptions.bodyLimit} bytes.`);
  if (statusCode < 500) return new Refusal(400, 'badInput', 'The body is not JSON.');
  reportError(error);
  return new Refusal(500, 'serverFailed', 'The server has failed. Only its host is told why.');
}

function addPages(app: FastifyInstance, pages: Site['pages']): void {
  const plain = { host: Buffer.from(pages.host), table: Buffer.from(pages.table) };
  const packed: Partial<typeof plain> = {};
  app.get('/:token', async ({ holder, headers }, reply) => {
    const to = holder === 'host' ? holder : 'table';
    reply.type('text/html; charset=utf-8').header(BUILD_HEADER, pages.build);
    if (!/\bgzip\b(?!;q=0(?!\.\d*[1-9]))/.test(headers['accept-encoding'] ?? '')) return plain[to];
    reply.header('Content-Encoding', 'gzip');
    return (packed[to] ??= gzipSync(plain[to]));
  });
}

/** The server, not yet listening. */
export async function buildApp({ games, links, pages, usualSetup }: Site): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: LIMITS.seat.bodyBytes,
    requestTimeout: LIMITS.requestSeconds * 1000,
    connectionTimeout: 120_000,
    http: { connectionsCheckingInterval: 1000, headersTimeout: LIMITS.requestSeconds * 1000 },
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    frameworkErrors: (_error, _request, reply) => void sendRefusal(withHeaders(reply), NOT_FOUND),
  });
  app.server.maxConnections = LIMITS.connectionsInAll;
  // Whatever a body calls itself, so that `curl -d` works, and a browser need not ask first.
  const parseJson = app.getDefaultJsonParser('error', 'ignore');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'string' }, (request, body, done) =>
    body === '' ? done(null) : void parseJson(request, body as string, done),
  );
  app.setErrorHandler((error, request, reply) => sendRefusal(reply, refusalOf(error, request)));

  await app.register(websocket, { options: { maxPayload: 125 }, errorHandler: (_error, socket) => socket.terminate() });
  app.decorateRequest('holder');
  app.addHook('onRequest', async (request, reply) => {
    withHeaders(reply);
    const holder = request.is404 ? undefined : links.holderOf(tokenOf(request));
    if (!holder || (holder !== 'host' && !games.has(holder.id))) throw NOT_FOUND;
    request.holder = holder;
  });
  await app.register(rateLimit, {
    timeWindow: 1000,
    cache: LIMITS.connectionsInAll,
    keyGenerator: tokenOf,
    max: (request) => limitsOf(request).requestsASecond,
    addHeadersOnExceeding: { 'x-ratelimit-limit': false, 'x-ratelimit-remaining': false, 'x-ratelimit-reset': false },
    errorResponseBuilder: (_request, { max }) =>
      new Refusal(429, 'tooMany', `This link may make ${max} requests a second.`),
  });

  app.options('/:token/*', (_request, reply) =>
    reply.code(204).headers({ 'Access-Control-Allow-Headers': 'Content-Type', 'Access-Control-Max-Age': 7200 }).send(),
  );
  addPages(app, pages);
  addTableRoutes(app, games);
  addHostRoutes(app, games, links, usualSetup);
  return app;
}
