import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import { BUNDLED_NAMES, count, versionsOf } from '#core';
import { loadGame } from '../games/load-game.js';
import { isModulePath } from '../loader/import-module.js';
import { newCommand, repeated, type SharedFlags } from '../terminal/flags.js';
import { warn } from '../terminal/output.js';
import { Pool } from '../workers/pool.js';
import { type Answer, connect, type QueuedBatch, queueName } from '../workers/redis.js';

interface Flags extends Pick<SharedFlags, 'workers'> {
  readonly queue: string;
  readonly game?: readonly string[];
}

/** A dead worker's jobs go to another within about ten seconds, however often that happens. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 2000, maxStalledCount: 100 };

/** Where the rules for each queue are found. A module comes before a bundled game of the same name and version. */
async function sourcesOf(modules: readonly string[]): Promise<Map<string, string>> {
  const sources = new Map<string, string>();
  for (const source of [...BUNDLED_NAMES, ...modules]) {
    for (const { name, version } of versionsOf(await loadGame(source))) sources.set(queueName(name, version), source);
  }
  return sources;
}

async function work(flags: Flags): Promise<void> {
  const sources = await sourcesOf(flags.game ?? []);
  const { bullmq, connection, address, lost, close } = await connect(flags.queue);
  const threads = flags.workers ?? availableParallelism();
  // The games run in the pool, which leaves this thread free to keep BullMQ's locks alive.
  const pool = new Pool(threads);

  async function answer({ data: { stepTimeout, ...job } }: { data: QueuedBatch }): Promise<Answer> {
    if (job.bot?.some(isModulePath)) throw new Error('a job may name a bot, but not a module.');
    const scenarios = job.scenarios.map(({ game, version, setup }) => {
      const source = sources.get(queueName(game, version));
      if (source === undefined)
        throw new Error(`it does not have version ${version} of ${game}. Give it that with --game MODULE.`);
      return { source, version, setup };
    });
    return pool.run('batch', { ...job, scenarios }, { stepTimeout });
  }

  const workers = [...sources.keys()].map((name) =>
    new bullmq.Worker(name, answer, { connection, skipVersionCheck: true, concurrency: threads + 1, ...RECOVERY }).on(
      'error',
      () => {},
    ),
  );
  try {
    await Promise.race([Promise.all(workers.map((worker) => worker.waitUntilReady())), lost]);
    warn(
      `Working for Redis at ${address} on ${count(threads, 'thread')}: ${[...new Set(sources.values())].join(', ')}. Ctrl-C stops.`,
    );
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM'), lost]);
    warn('Finishing the games in hand.');
    await Promise.race([Promise.all(workers.map((worker) => worker.close())), lost]);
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
