/** The simulation's end of the queue. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job } from 'bullmq';
import { badInput, ProblemError, refuseInput } from '#core/problem';
import type { GameRange } from '#core/tools/simulate';
import { warn } from '../terminal/output.js';
import { connect, type QueuedBatch, queueName, refusalOf } from './redis.js';
import { inOrder } from './results-in-order.js';
import type { Answer } from './simulation-job.js';

/** The jobs that wait on the queue at one time, which bounds the threads that can be kept busy. */
const JOBS_AHEAD = 200;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const POLL_MS = 50;
const WAIT_FOR_WORKER_S = 15;

/** Redis drops a finished job that nobody collected when another finishes this many seconds later. */
const KEPT = { age: 3600 };

/** Has workers play each range, and gives their answers in order. */
export async function* answersFromQueue(
  url: string,
  job: Omit<QueuedBatch, 'range'>,
  ranges: Iterable<GameRange>,
): AsyncGenerator<Answer> {
  const { bullmq, connection, address, lost, close } = await connect(url);
  const { game, version } = job.scenarios[0]!;
  const queue = new bullmq.Queue<QueuedBatch, Answer>(queueName(game, version), {
    connection,
    skipVersionCheck: true,
    streams: { events: { maxLen: 1 } },
  }).on('error', () => {});
  const open = new Set<Job>();
  let failure: unknown;
  const waiting = new Set<(error: unknown) => void>();
  let loss: unknown;
  lost.catch((error: unknown) => {
    failure = loss = error;
    for (const reject of waiting) reject(error);
  });
  const interrupt = (): void => void (failure = new ProblemError(badInput('stopped before the games were played.')));
  for (const signal of SIGNALS) process.once(signal, interrupt);

  /** Does something in Redis, or ends with the reason why it cannot be done. */
  function reach<Result>(work: Promise<Result>): Promise<Result> {
    // Racing each command against `lost` would keep every result until the simulation ends.
    return new Promise((resolve, reject) => {
      if (loss) reject(loss);
      waiting.add(reject);
      // A command that fails because Redis is gone is better told as that, so it waits a moment for the news.
      const refused = (error: Error): void => void setTimeout(reject, 100, refusalOf(error));
      work.then((result) => waiting.delete(reject) && resolve(result), refused);
    });
  }

  async function answerTo({ id }: Job): Promise<Answer> {
    const start = 'Start one with: turnlog worker --queue URL [--game MODULE]';
    let alone = 0;
    for (let polls = 1; ; polls++) {
      if (failure) throw failure;
      const now = await reach(queue.getJob(id!));
      if (!now) refuseInput(`a job has vanished from Redis at ${address}.`);
      if (now.returnvalue) return now.returnvalue;
      if (now.finishedOn) refuseInput(`a worker could not play the games: ${now.failedReason}`);
      if (polls % (1000 / POLL_MS) === 0) {
        // Only a living worker renews these keys. `getWorkers` would need CLIENT LIST, which many servers forbid.
        const signs = await reach(connection.exists(queue.toKey('stalled-check'), queue.toKey(`${id}:lock`)));
        alone = signs > 0 ? 0 : alone + 1;
        if (alone === 2)
          warn(`Waiting for a worker that has version ${version} of ${game}, and turnlog ${job.turnlog}. ${start}`);
        if (alone === WAIT_FOR_WORKER_S) refuseInput(`no worker came in ${WAIT_FOR_WORKER_S} seconds. ${start}`);
      }
      await sleep(POLL_MS);
    }
  }

  const add = async (range: GameRange): Promise<Job> => {
    // JSON has no Infinity.
    const data = { ...job, range, stepTimeout: Math.min(job.stepTimeout, Number.MAX_SAFE_INTEGER) };
    const added = await reach(queue.add('batch', data, { removeOnComplete: KEPT, removeOnFail: KEPT }));
    open.add(added);
    return added;
  };
  // One that a worker holds cannot be removed, and goes by its age.
  const remove = (added: Job): Promise<void> => reach(added.remove()).catch(() => {});

  try {
    for await (const added of inOrder(ranges, JOBS_AHEAD, add)) {
      yield await answerTo(added);
      open.delete(added);
      await remove(added);
    }
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    await Promise.all([...open].map(remove));
    close();
  }
}
