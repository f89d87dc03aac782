import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import {
  type CheckPart,
  CheckTally,
  emptyPartReport,
  type FoundFailure,
  type GameSoFar,
  partsOfCheck,
  RUNS_A_PART,
} from '#core/tools/check';
import { HEARTBEAT } from '#core/tools/simulate';
import { type WithoutBar, withProgress } from '../terminal/progress-bar.js';
import type { CheckTask, CoveredPart, FailureNews } from './check-explore-jobs.js';
import type { Coverage } from './coverage.js';
import { EarlyFailures } from './early-failures.js';
import { Pool } from './pool.js';
import { inOrder } from './results-in-order.js';

/** A whole check, and where it runs. */
interface CheckWork extends Omit<CheckTask, 'part' | 'known' | 'deadline'> {
  readonly from: readonly GameSoFar[];
  readonly seconds: number | undefined;
  readonly workers: number | undefined;
}

/** Who is told what, while a check runs. */
interface CheckListeners {
  /** A law is broken, and its shortest game will take a while. */
  readonly onFound: (failure: FoundFailure) => void;
  /** The game that the report has for a law. After Ctrl-C, that is the shortest so far. */
  readonly onFailure: (failure: FoundFailure) => Promise<void>;
  readonly onCoverage: (coverage: Coverage) => void;
}

/** Does the parts of a check on threads, and adds them to the tally in their order. It gives whether Ctrl-C cut it short. */
export async function checkOnThreads(
  { from, seconds = Infinity, workers, ...task }: CheckWork,
  tally: CheckTally,
  { onFound, onFailure, onCoverage }: CheckListeners,
): Promise<boolean> {
  const { runs } = task.options;
  const began = Date.now();
  const deadline = began + seconds * 1000;
  const threads = Math.min(workers ?? availableParallelism(), 1 + from.length + Math.ceil(runs / RUNS_A_PART));
  const pool = new Pool(threads);
  const early = new EarlyFailures();
  pool.listen((news: FailureNews) => early.add(news));
  const listening = new AbortController();
  const interrupted = once(process, 'SIGINT', { signal: listening.signal }).then(
    () => true,
    () => false,
  );
  /** Set while a failure is being saved and printed. */
  let reporting: Promise<void> | undefined;

  function* parts(): Generator<CheckPart> {
    for (const part of partsOfCheck(task.options, from)) {
      if (Date.now() > deadline) return;
      yield part;
    }
  }

  async function report(failures: readonly FoundFailure[]): Promise<void> {
    for (const failure of failures) await onFailure(failure);
  }

  async function addParts(show: (done: number, note: string) => void, withoutBar: WithoutBar): Promise<boolean> {
    /** The runs of the parts that are done, and of those that threads are at. */
    let done = 0;
    const onProgress = (): void => {
      if (reporting || listening.signal.aborted) return;
      const { laws } = tally.known;
      const due = early.takeDue().filter(({ law }) => !laws.includes(law));
      if (due.length > 0) void withoutBar(async () => due.forEach(onFound));
      show(seconds < Infinity ? Math.min(seconds, Math.floor((Date.now() - began) / 1000)) : done, early.note(laws));
    };
    // One thread waits for each part, so that it shrinks no game for a law that has one.
    const ahead = threads > 1 ? 3 * threads : 1;
    async function work(part: CheckPart): Promise<CoveredPart> {
      let counted = 0;
      const countUpTo = (some: number): void => {
        done += some - counted;
        counted = some;
      };
      const result = await pool.run(
        'check',
        { ...task, part, known: tally.known, deadline },
        {
          stepTimeout: task.stepTimeout,
          onProgress(heartbeat) {
            countUpTo(heartbeat[HEARTBEAT.progress]!);
            onProgress();
          },
        },
      );
      countUpTo(result.runs);
      return result;
    }
    for await (const part of inOrder(parts(), ahead, work)) {
      if (listening.signal.aborted) break;
      onCoverage(part.coverage);
      const failures = tally.add(part);
      if (failures.length > 0) await (reporting = withoutBar(() => report(failures)));
      reporting = undefined;
      if (tally.isDone) break;
    }
    return false;
  }

  try {
    const [unit, total] = seconds < Infinity ? ['seconds', seconds] : ['runs', runs];
    return await withProgress(unit, total, (...bar) => Promise.race([addParts(...bar), interrupted]));
  } finally {
    listening.abort();
    await Promise.allSettled([reporting, pool.close()]);
    if (await interrupted) await report(tally.add({ ...emptyPartReport(), failures: early.shortest }));
  }
}
