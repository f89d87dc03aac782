/** What each worker thread runs. */
import { type Problem, ProblemError } from '#core/problem';
import { writeAtOnce } from './write-at-once.js';

/** Each job takes plain data and its heartbeat, and gives plain data. */
const JOBS = {
  records: async () => (await import('./record-jobs.js')).someRecords,
  check: async () => (await import('./check-explore-jobs.js')).checkJob,
  explore: async () => (await import('./check-explore-jobs.js')).exploreJob,
  bot: async () => (await import('./bot-job.js')).botJob,
  batch: async () => (await import('./simulation-job.js')).batchJob,
};

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type Task<Name extends JobName> = Parameters<Job<Name>>[0];
export type Output<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;

/** A thrown `ProblemError` would lose its class on the way to the other thread. */
export type Reply = { readonly result: unknown } | { readonly problem: Problem };

export default async function run(job: { name: JobName; task: never; heartbeat: Int32Array }): Promise<Reply> {
  writeAtOnce(job.heartbeat);
  try {
    return { result: await (await JOBS[job.name]())(job.task, job.heartbeat) };
  } catch (error) {
    if (error instanceof ProblemError) return { problem: error.cause };
    throw error;
  }
}
