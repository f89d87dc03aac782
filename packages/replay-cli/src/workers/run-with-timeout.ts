import { LAWS, refuse } from '#core';
import { hasStalled, type Pool, type Watch } from './pool.js';
import type { Output, Task } from './thread.js';

/** Runs `explore`, or a part of `check`, on a thread. If a rule stalls, it runs again to fail there. */
export async function runWithTimeout<Name extends 'check' | 'explore'>(
  pool: Pool,
  name: Name,
  task: Task<Name>,
  onProgress: NonNullable<Watch['onProgress']>,
): Promise<Output<Name>> {
  for (let failAt: number | undefined, tries = 0; tries < 2; tries++) {
    const result = await pool.run(name, { ...task, failAt }, { stepTimeout: task.stepTimeout, onProgress });
    if (!hasStalled(result)) return result;
    failAt = result.stalled.beat;
  }
  const cause =
    'a rule stalls, but not at one place each time. Raise --step-timeout, or look for chance from outside the game.';
  return refuse({ kind: 'brokeLaw', law: LAWS.returns, cause });
}
