/** What the two ends of the queue share. BullMQ and ioredis are optional, and are loaded only here. */
import type * as BullMq from 'bullmq';
import type { Redis } from 'ioredis';
import { badInput, type Problem, ProblemError, refuse, refuseInput } from '#core/problem';
import type { BatchTask } from './simulation-job.js';

/** A batch on the queue. It names games and bots, never paths. */
export interface QueuedBatch extends Omit<BatchTask, 'scenarios'> {
  /** The worker must have this very turnlog, and for each scenario these very `rules`. */
  readonly turnlog: string;
  readonly scenarios: readonly {
    readonly game: string;
    readonly version: number;
    readonly rules: string;
    readonly setup: unknown;
  }[];
  readonly stepTimeout: number;
}

/** Each version of a game has a queue of its own. Its name is none that turnlog 0.1 takes jobs from, since that compares no code. */
export function queueName(game: string, version: number): string {
  return `turnlog.games-${encodeURIComponent(game)}-${version}`;
}

/** A connection, with the library that uses it. */
interface Connected {
  readonly bullmq: typeof BullMq;
  readonly connection: Redis;
  /** Redis's address, without a password. */
  readonly address: string;
  /** Rejects, with a `ProblemError`, once Redis has gone away or stopped answering. */
  readonly lost: Promise<never>;
  readonly close: () => void;
}

const PATIENCE_MS = 10_000;

async function loadLibraries(): Promise<[typeof BullMq, { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import('bullmq'), import('ioredis')]);
  } catch {
    return refuseInput('--queue needs two more packages beside turnlog. Install them with: npm install bullmq ioredis');
  }
}

/** The error for a command that Redis would not do. */
export function refusalOf(error: Error): ProblemError {
  return new ProblemError(badInput(`Redis refused: ${error.message}`));
}

/** Whether Redis itself gave this error, as it does for a command that its user may not run. */
export const isRefusal = (error: Error): boolean => error.name === 'ReplyError';

/** Throws if the queue cannot work on this Redis, and lets BullMQ warn of settings that would lose jobs. */
async function tryOut(bullmq: typeof BullMq, connection: Redis): Promise<void> {
  await connection.eval('return 1', 0).catch((error: Error) => Promise.reject(refusalOf(error)));
  // BullMQ would look once for each queue, and fail where INFO is forbidden. So it looks only here.
  const looking = new bullmq.RedisConnection(connection, { shared: true, blocking: false }).on('error', () => {});
  await looking.client.catch((error: Error) => isRefusal(error) || refuseInput(error.message));
}

/** Connects to Redis. It never tries again: a clear end is better than a silent wait. */
export async function connect(url: string): Promise<Connected> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url))
    refuseInput('--queue must be a URL such as redis://127.0.0.1:6379.');
  const [bullmq, { Redis }] = await loadLibraries();
  const address = new URL(url).host;
  const connection = new Redis(url, {
    lazyConnect: true,
    // This check, like BullMQ's of the version, needs INFO, which many servers forbid.
    enableReadyCheck: false,
    retryStrategy: () => null,
    maxRetriesPerRequest: null,
    connectTimeout: PATIENCE_MS,
  });
  let reached = false;
  let watchdog: NodeJS.Timeout | undefined;
  const lost = new Promise<Problem>((resolve) => {
    const fail = (cause: string): void =>
      resolve(
        badInput(
          reached
            ? `Redis at ${address} has gone away (${cause}).`
            : `cannot reach Redis at ${address} (${cause}). ${/NOAUTH|WRONGPASS/.test(cause) ? 'Give its password as redis://:PASSWORD@HOST.' : 'Is redis-server running?'}`,
        ),
      );
    let answered = performance.now();
    connection
      .on('error', (error: Error) => fail(error.message || 'no connection'))
      .on('end', () => fail('the connection was closed'));
    watchdog = setInterval(() => {
      if (performance.now() - answered > PATIENCE_MS) fail('it does not answer');
      connection.ping().then(
        () => (answered = performance.now()),
        () => {},
      );
    }, 1000);
  }).then((problem) => refuse(problem));
  const close = (): void => {
    clearInterval(watchdog);
    connection.disconnect();
  };
  lost.catch(close);
  await Promise.race([connection.connect().catch(() => lost), lost]);
  reached = true;
  try {
    await Promise.race([tryOut(bullmq, connection), lost]);
  } catch (error) {
    close();
    throw error;
  }
  return { bullmq, connection, address, lost, close };
}
