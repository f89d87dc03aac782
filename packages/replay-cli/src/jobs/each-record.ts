import * as jobs from './records.js';

type Jobs = Pick<typeof jobs, 'verifyFile' | 'diffFile' | 'migrateFile'>;

/** Does one job for each record, and gives the results in their order. */
export async function* eachRecord<Name extends keyof Jobs>(
  name: Name,
  items: readonly Parameters<Jobs[Name]>[0][],
  flags: Parameters<Jobs[Name]>[1],
): AsyncGenerator<Awaited<ReturnType<Jobs[Name]>>> {
  const job = jobs[name] as (item: unknown, flags: unknown) => ReturnType<Jobs[Name]>;
  for (const item of items) yield await job(item, flags);
}
