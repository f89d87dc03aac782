import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import { BUNDLED_NAMES, count } from '#core/games';
import { loadGame } from '../games/load-game.js';
import { isModulePath, newCommand, repeated, type SharedFlags } from '../terminal/flags.js';
import { warn } from '../terminal/output.js';
import { rulesIn, thisTurnlog } from '../workers/fingerprints.js';
import { Pool } from '../workers/pool.js';
import { connect, isRefusal, type QueuedBatch, queueName, refusalOf } from '../workers/redis.js';
import type { Answer } from '../workers/simulation-job.js';

interface Flags extends Pick<SharedFlags, 'workers'> {
  readonly queue: string;
  readonly game?: readonly string[];
}

/** A dead worker's jobs go to another within about ten seconds, however often that happens. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 100 };

async function work(flags: Flags): Promise<void> {
  const turnlog = thisTurnlog();
  const sources = new Map<string, string>();
  const queues = new Set<string>();
  for (const source of [...BUNDLED_NAMES, ...(flags.game ?? [])]) {
    const { name, version } = await loadGame(source);
    sources.set(await rulesIn(source), source);
    queues.add(queueName(name, version));
  }
  const { bullmq, connection, address, lost, close } = await connect(flags.queue);
  const threads = flags.workers ?? availableParallelism();
  // The games run in the pool, which leaves this thread free to keep BullMQ's locks alive.
  const pool = new Pool(threads);

  async function answer({ data: { stepTimeout, ...job } }: { data: QueuedBatch }): Promise<Answer> {
    if (job.turnlog !== turnlog)
      throw new Error(`it has turnlog ${turnlog}, and this is ${job.turnlog}. Install the same on both.`);
    if (job.bot?.some(isModulePath)) throw new Error('a job may name a bot, but not a module.');
    const scenarios = job.scenarios.map(({ game, version, rules, setup }) => {
      const source = sources.get(rules);
      if (source === undefined)
        throw new Error(
          `its rules or bots for version ${version} of ${game} differ from yours. Start it again, with your files as --game MODULE.`,
        );
      return { source, version, setup, rules };
    });
    return pool.run('batch', { ...job, scenarios }, { stepTimeout });
  }

  const options = { connection, skipVersionCheck: true, concurrency: threads + 1, ...RECOVERY };
  const workers = [...queues].map((name) => new bullmq.Worker(name, answer, options));
  // BullMQ would try a refused command again without end. Its other errors are of a lost lock, or of a Redis that has gone.
  const refused = new Promise<never>((_resolve, reject) => {
    for (const worker of workers) worker.on('error', (error) => isRefusal(error) && reject(refusalOf(error)));
  });
  const broken = Promise.race([lost, refused]);
  try {
    await Promise.race([Promise.all(workers.map((worker) => worker.waitUntilReady())), broken]);
    warn(
      `Working for Redis at ${address} on ${count(threads, 'thread')}: ${[...sources.values()].join(', ')}. Ctrl-C stops.`,
    );
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM'), broken]);
    warn('Finishing the games in hand.');
    await Promise.race([Promise.all(workers.map((worker) => worker.close())), broken]);
  } finally {
    close();
    await pool.close();
    // BullMQ's own connections may still be waiting for a Redis that has gone.
    setTimeout(() => process.exit(), 200).unref();
  }
}

const EXAMPLES = ['--queue redis://127.0.0.1:6379', '--queue redis://127.0.0.1:6379 --game ./pig.ts --workers 8'];

/** `turnlog worker`. */
export const command: Command = newCommand('worker', ['workers'], EXAMPLES)
  .description('play the games of simulations that are on a queue')
  .requiredOption('--queue <redis-url>', 'the Redis that holds the queue')
  .option('--game <module>', 'also work on this game; may be repeated', repeated)
  .action(work);
