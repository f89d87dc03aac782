/** One batch of a simulation, on a worker thread. */
import {
  badInput,
  type Batch,
  batchPlayer,
  type GameRange,
  parseSetup,
  refuse,
  type Scenario,
  type SimulationPlan,
  unwrap,
  versionsOf,
} from '#core';
import { botsFromFlags } from '../games/bot-flags.js';
import { loadGame } from '../games/load-game.js';
import { HEARTBEAT } from './heartbeat.js';

/** A batch as plain data. Each scenario's `source` is a bundled game's name or a module on this machine. */
export interface BatchTask {
  readonly scenarios: readonly { readonly source: string; readonly version: number; readonly setup: unknown }[];
  readonly bot: readonly string[] | undefined;
  readonly plan: SimulationPlan;
  readonly range: GameRange;
}

export async function batchJob(task: BatchTask, heartbeat: Int32Array): Promise<Batch> {
  const scenarios: Scenario[] = [];
  for (const { source, version, setup } of task.scenarios) {
    const game =
      versionsOf(await loadGame(source)).find((rules) => rules.version === version) ??
      refuse(badInput(`${source} has no version ${version}.`));
    scenarios.push({ game, setup: unwrap(parseSetup(game, setup)) });
  }
  const bots = await botsFromFlags(task);
  heartbeat[HEARTBEAT.watched] = 1;
  const batch = batchPlayer(scenarios, bots, task.plan, heartbeat)(task.range);
  heartbeat[HEARTBEAT.watched] = 0;
  return batch;
}
