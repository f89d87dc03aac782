/** One batch of a simulation, on a worker thread. */
import { badInput } from '#core/engine/problem';
import { versionsOf } from '#core/record/open-record';
import { type Batch, batchPlayer, type Plan, type Range } from '#core/simulate/batch';
import type { Arm } from '#core/simulate/lineup';
import { parseSetup } from '#core/engine/setup';
import { loadGame } from '../games/module.js';
import { orStop, stop } from '../stop.js';
import { botsFromFlags } from '../table/seating.js';
import { PULSE } from '../threads/pulse.js';

/** A batch as plain data. Each arm's `source` is a bundled game's name or a module on this machine. */
export interface BatchTask {
  readonly arms: readonly { readonly source: string; readonly version: number; readonly setup: unknown }[];
  readonly bot: readonly string[] | undefined;
  readonly plan: Plan;
  readonly range: Range;
}

export async function batchJob(task: BatchTask, pulse: Int32Array): Promise<Batch> {
  const arms: Arm[] = [];
  for (const { source, version, setup } of task.arms) {
    const game =
      versionsOf(await loadGame(source)).find((rules) => rules.version === version) ??
      stop(badInput(`${source} has no version ${version}.`));
    arms.push({ game, setup: orStop(parseSetup(game, setup)) });
  }
  const bots = await botsFromFlags(task);
  pulse[PULSE.watched] = 1;
  const batch = batchPlayer(arms, bots, task.plan, pulse)(task.range);
  pulse[PULSE.watched] = 0;
  return batch;
}
