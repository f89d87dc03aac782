import { LAWS, refuse } from '#core';
import { withProgress } from '../terminal/progress-bar.js';
import type { LawsTask } from './check-explore-jobs.js';
import { Pool, Stalled, type Watch } from './pool.js';

/** Runs `check` or `explore` on a thread, with a progress bar. If a rule stalls, it runs again to fail there. */
export function runWithTimeout<Options, Report>(
  task: LawsTask<Options>,
  bar: { readonly unit: string; readonly total: number },
  run: (pool: Pool, task: LawsTask<Options>, watch: Watch) => Promise<Report>,
): Promise<Report> {
  return withProgress(bar.unit, bar.total, async (onProgress) => {
    const pool = new Pool(1);
    const watch = { stepTimeout: task.stepTimeout, onProgress };
    try {
      return await run(pool, task, watch).catch((error: unknown) => {
        if (error instanceof Stalled) return run(pool, { ...task, failAt: error.beat }, watch);
        throw error;
      });
    } catch (error) {
      if (!(error instanceof Stalled)) throw error;
      return refuse({
        kind: 'brokeLaw',
        law: LAWS.returns,
        cause: `a rule stalls, but not at one place each time. Raise --step-timeout, or look for chance from outside the game.`,
      });
    } finally {
      await pool.close();
    }
  });
}
