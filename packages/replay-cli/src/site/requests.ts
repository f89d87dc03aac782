/** What all requests have in common: their limits, their checks and their refusals. */
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod/mini';

/** docs/hosting.md states these. All but the last three are for each link. */
export const LIMITS = {
  seat: { bodyBytes: 16_384, connections: 32, requestsASecond: 200 },
  onlooker: { bodyBytes: 16_384, connections: 200, requestsASecond: 200 },
  host: { bodyBytes: 1_048_576, connections: 200, requestsASecond: 1000 },
  connectionsInAll: 10_000,
  requestSeconds: 10,
  /** What a live connection may leave unread, beyond its first message. */
  unreadBytes: 1_048_576,
} as const;

const DEEPEST = 64;

/** Ends a request with this status, and `{ kind, message }`. */
export class Refusal extends Error {
  readonly status: number;
  readonly kind: string;

  constructor(status: number, kind: string, message: string) {
    super(message);
    this.status = status;
    this.kind = kind;
  }
}

/** The one answer to every wrong link and path. */
export const NOT_FOUND: Refusal = new Refusal(404, 'notFound', 'There is nothing at this link.');

/** The part of a request's path that is its link. */
export const tokenOf = (request: FastifyRequest): string => (request.params as { token?: string }).token ?? '';

const isShallow = (value: unknown, levels: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (levels > 0 && Object.values(value).every((part) => isShallow(part, levels - 1)));

/** A body or a query, if it fits the schema. Otherwise the request is refused with `shape`, which says what would. */
export function checked<Value>(schema: z.ZodMiniType<Value>, given: unknown, shape: string): Value {
  if (!isShallow(given, DEEPEST)) throw new Refusal(400, 'badInput', `JSON may be nested ${DEEPEST} levels deep.`);
  const { success, data } = schema.safeParse(given);
  if (!success) throw new Refusal(400, 'badInput', `This request takes ${shape}.`);
  return data;
}

/** Counts what each link has under way. */
export class UnderWay {
  readonly #counts = new Map<string, number>();
  readonly #what: string;

  constructor(what: string) {
    this.#what = what;
  }

  /** Refuses a request whose link has so many already. */
  assertRoom(request: FastifyRequest, most: number): void {
    if ((this.#counts.get(tokenOf(request)) ?? 0) >= most)
      throw new Refusal(429, 'tooMany', `This link may have ${most} ${this.#what} at once.`);
  }

  /** Counts until the work is done, even if whoever asked has gone. */
  async during<Result>(request: FastifyRequest, most: number, work: () => Promise<Result>): Promise<Result> {
    this.assertRoom(request, most);
    const token = tokenOf(request);
    this.#counts.set(token, (this.#counts.get(token) ?? 0) + 1);
    try {
      return await work();
    } finally {
      const count = this.#counts.get(token)! - 1;
      if (count > 0) this.#counts.set(token, count);
      else this.#counts.delete(token);
    }
  }
}

/** Sends a refusal. */
export function sendRefusal(reply: FastifyReply, { status, kind, message }: Refusal): FastifyReply {
  return reply.code(status).send({ kind, message });
}
