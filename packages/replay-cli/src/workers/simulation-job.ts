/** One batch of a simulation, on a worker thread. */
import { parseSetup } from '#core/engine';
import { refuseInput } from '#core/problem';
import { versionsOf } from '#core/replay';
import {
  type Batch,
  batchPlayer,
  type GameRange,
  HEARTBEAT,
  type Scenario,
  type SimulationPlan,
} from '#core/tools/simulate';
import { botsFromFlags } from '../games/bot-flags.js';
import { loadGame } from '../games/load-game.js';
import { usersFrames } from '../terminal/exit.js';
import { rulesIn } from './fingerprints.js';
import { runStoppable, Stopped } from './stoppable.js';

/** A batch as plain data. Each scenario's `source` is a bundled game's name or a module on this machine. */
export interface BatchTask {
  readonly scenarios: readonly {
    readonly source: string;
    readonly version: number;
    readonly setup: unknown;
    /** For a job from the queue: the fingerprint that the rules must have. */
    readonly rules?: string;
  }[];
  readonly bot: readonly string[] | undefined;
  readonly plan: SimulationPlan;
  readonly range: GameRange;
}

/** Where a batch was when a rule or a bot did not return. */
export interface StalledGame {
  readonly step: number;
  readonly game: number;
  readonly variant: boolean;
  /** The lines of the game's own code that were running. */
  readonly stack: string;
}

/** A batch's results, or its stall. */
export type Answer = { readonly batch: Batch } | { readonly stalled: StalledGame };

/** Plays the games of a batch. */
export async function batchJob(task: BatchTask, heartbeat: Int32Array): Promise<Answer> {
  const scenarios: Scenario[] = [];
  for (const { source, version, setup } of task.scenarios) {
    // Whoever made the task has found this version there.
    const game = versionsOf(await loadGame(source)).find((rules) => rules.version === version)!;
    scenarios.push({ game, setup: parseSetup(game, setup) });
  }
  const bots = await botsFromFlags(task);
  heartbeat[HEARTBEAT.watched] = 1;
  const batch = await runStoppable(heartbeat.subarray(HEARTBEAT.stopSwitch), () =>
    batchPlayer(scenarios, bots, task.plan, heartbeat)(task.range),
  );
  heartbeat[HEARTBEAT.watched] = 0;
  // Each thread reads the data files for itself, so it may have met other ones than the worker did at its start.
  for (const { source, rules } of task.scenarios)
    if (rules !== undefined && rules !== (await rulesIn(source)))
      refuseInput('a file that its rules read has changed since it started. Start it again.', { file: source });
  if (!(batch instanceof Stopped)) return { batch };
  const [step = 0, game = 0, variant] = heartbeat;
  return { stalled: { step, game, variant: variant === 1, stack: usersFrames(batch.stack).join('\n') } };
}
