/** What each worker thread runs. */
import type { Problem } from '#core/engine/problem';
import { Refusal } from '#core/engine/refusal';

/** Each job takes plain data and its pulse, and gives plain data. */
export const JOBS = {
  records: async () => (await import('../jobs/each-record.js')).someRecords,
  check: async () => (await import('../jobs/laws.js')).checkJob,
  explore: async () => (await import('../jobs/laws.js')).exploreJob,
  batch: async () => (await import('../jobs/batch.js')).batchJob,
};

/** A thrown `Refusal` would lose its class on the way to the other thread. */
export type Reply = { readonly result: unknown } | { readonly problem: Problem };

export default async function run({
  name,
  task,
  pulse,
}: {
  name: keyof typeof JOBS;
  task: never;
  pulse: Int32Array;
}): Promise<Reply> {
  try {
    return { result: await (await JOBS[name]())(task, pulse) };
  } catch (error) {
    if (error instanceof Refusal) return { problem: error.cause };
    throw error;
  }
}
