import { HEARTBEAT, LAWS, refuse } from '#core';
import { withProgress } from '../terminal/progress-bar.js';
import { hasStalled, Pool } from './pool.js';
import type { Output, Task } from './thread.js';

/** Runs `check` or `explore` on a thread, with a progress bar. If a rule stalls, it runs again to fail there. */
export function runWithTimeout<Name extends 'check' | 'explore'>(
  name: Name,
  task: Task<Name>,
  bar: { readonly unit: string; readonly total: number; readonly note?: (heartbeat: Int32Array) => string },
): Promise<Output<Name>> {
  return withProgress(bar.unit, bar.total, async (show): Promise<Output<Name>> => {
    const onProgress = (heartbeat: Int32Array): void => show(heartbeat[HEARTBEAT.progress]!, bar.note?.(heartbeat));
    const pool = new Pool(1);
    try {
      for (let failAt: number | undefined, tries = 0; tries < 2; tries++) {
        const result = await pool.run(name, { ...task, failAt }, { stepTimeout: task.stepTimeout, onProgress });
        if (!hasStalled(result)) return result;
        failAt = result.stalled.beat;
      }
      const cause =
        'a rule stalls, but not at one place each time. Raise --step-timeout, or look for chance from outside the game.';
      return refuse({ kind: 'brokeLaw', law: LAWS.returns, cause });
    } finally {
      await pool.close();
    }
  });
}
