import { availableParallelism } from 'node:os';
import { STANDARD_INPUT } from '../storage/read-file.js';
import { RECORD_JOBS, someRecords } from './record-jobs.js';
import { inOrder } from './results-in-order.js';

type Jobs = typeof RECORD_JOBS;

/** Starting a thread and loading the rules costs as much as going through a few hundred records. */
const WORTH_THREADS = 500;
const RECORDS_A_TASK = 50;

/** Does one job for each record, on several threads if there are many, and gives the results in their order. */
export async function* eachRecord<Name extends keyof Jobs>(
  name: Name,
  items: readonly Parameters<Jobs[Name]>[0][],
  flags: Parameters<Jobs[Name]>[1] & { readonly workers?: number },
): AsyncGenerator<Awaited<ReturnType<Jobs[Name]>>> {
  const threads = Math.min(items.length, flags.workers ?? (items.length >= WORTH_THREADS ? availableParallelism() : 1));
  // Only the main thread has standard input.
  const readsInput = items.some((item) => (typeof item === 'string' ? item : item.file) === STANDARD_INPUT);
  const pool = threads > 1 && !readsInput ? new (await import('./pool.js')).Pool(threads) : undefined;
  const size = pool ? Math.min(RECORDS_A_TASK, Math.ceil(items.length / threads)) : 1;
  const tasks = Array.from({ length: Math.ceil(items.length / size) }, (_, index) => ({
    name,
    items: items.slice(index * size, (index + 1) * size),
    flags,
  }));
  try {
    const all = inOrder(tasks, pool ? 4 * threads : 1, (task) =>
      pool ? pool.run('records', task) : someRecords(task),
    );
    for await (const results of all) yield* results as Awaited<ReturnType<Jobs[Name]>>[];
  } finally {
    await pool?.close();
  }
}
