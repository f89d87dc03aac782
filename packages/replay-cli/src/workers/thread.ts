/** What each worker thread runs. */
import { type Problem, ProblemError } from '#core';

/** Each job takes plain data and its heartbeat, and gives plain data. */
export const JOBS = {
  records: async () => (await import('./record-jobs.js')).someRecords,
  check: async () => (await import('./check-explore-jobs.js')).checkJob,
  explore: async () => (await import('./check-explore-jobs.js')).exploreJob,
  batch: async () => (await import('./simulation-job.js')).batchJob,
};

/** A thrown `ProblemError` would lose its class on the way to the other thread. */
export type Reply = { readonly result: unknown } | { readonly problem: Problem };

export default async function run({
  name,
  task,
  heartbeat,
}: {
  name: keyof typeof JOBS;
  task: never;
  heartbeat: Int32Array;
}): Promise<Reply> {
  try {
    return { result: await (await JOBS[name]())(task, heartbeat) };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.cause };
    throw error;
  }
}
