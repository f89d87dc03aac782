import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { count } from '#core/games';
import {
  type CheckPart,
  CheckTally,
  type FoundFailure,
  type GameSoFar,
  type PartReport,
  partsOfCheck,
  RUNS_A_PART,
} from '#core/tools/check';
import { type WithoutBar, withProgress } from '../terminal/progress-bar.js';
import type { CheckTask } from './check-explore-jobs.js';
import { Pool } from './pool.js';
import { inOrder } from './results-in-order.js';

/** A whole check, and where it runs. */
export interface CheckWork extends Omit<CheckTask, 'part' | 'known' | 'deadline'> {
  readonly from: readonly GameSoFar[];
  readonly seconds: number | undefined;
  readonly workers: number | undefined;
}

/** Does the parts of a check on threads, and adds them to the tally in their order. It gives whether Ctrl-C cut it short. */
export async function checkOnThreads(
  { from, seconds = Infinity, workers, ...task }: CheckWork,
  tally: CheckTally,
  onFailure: (failure: FoundFailure) => Promise<void>,
): Promise<boolean> {
  const { runs } = task.options;
  const began = Date.now();
  const deadline = began + seconds * 1000;
  const threads = Math.min(workers ?? availableParallelism(), 1 + from.length + Math.ceil(runs / RUNS_A_PART));
  const pool = new Pool(threads);
  const listening = new AbortController();
  const interrupted = once(process, 'SIGINT', { signal: listening.signal }).then(
    () => true,
    () => false,
  );

  function* parts(): Generator<CheckPart> {
    for (const part of partsOfCheck(task.options, from)) {
      if (Date.now() > deadline) return;
      yield part;
    }
  }

  async function addParts(show: (done: number, note: string) => void, withoutBar: WithoutBar): Promise<boolean> {
    let done = 0;
    const onProgress = (): void =>
      show(
        seconds < Infinity ? Math.min(seconds, Math.floor((Date.now() - began) / 1000)) : done,
        `${count(tally.known.laws.length, 'law')} broken`,
      );
    // One thread waits for each part, so that it shrinks no game for a law that has one.
    const ahead = threads > 1 ? 3 * threads : 1;
    const work = (part: CheckPart): Promise<PartReport> =>
      pool.run('check', { ...task, part, known: tally.known, deadline }, { stepTimeout: task.stepTimeout, onProgress });
    for await (const part of inOrder(parts(), ahead, work)) {
      if (listening.signal.aborted) break;
      done += part.runs;
      for (const failure of tally.add(part)) await (reporting = withoutBar(() => onFailure(failure)));
      if (tally.isDone) break;
    }
    return false;
  }

  let reporting: Promise<void> | undefined;
  try {
    const [unit, total] = seconds < Infinity ? ['seconds', seconds] : ['runs', runs];
    return await withProgress(unit, total, (...bar) => Promise.race([addParts(...bar), interrupted]));
  } finally {
    listening.abort();
    await Promise.allSettled([reporting, pool.close()]);
  }
}
