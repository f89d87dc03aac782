/** Where the games of a simulation are played: on this machine's threads, or by the workers of a queue. */
import { availableParallelism } from 'node:os';
import { LAWS, refuse, refuseInput } from '#core/problem';
import { type Batch, rangesOf, type Scenario, type SimulationPlan } from '#core/tools/simulate';
import { flagsAsTyped, isModulePath, type SharedFlags, TURNLOG } from '../terminal/flags.js';
import { shellWord } from '../terminal/output.js';
import { rulesIn, thisTurnlog } from './fingerprints.js';
import { Pool } from './pool.js';
import { inOrder } from './results-in-order.js';
import type { Answer, StalledGame } from './simulation-job.js';

interface BatchFlags extends SharedFlags {
  readonly games: number;
  readonly queue?: string;
}

async function* answersFromThreads(
  sources: readonly string[],
  scenarios: readonly Scenario[],
  plan: SimulationPlan,
  flags: BatchFlags,
): AsyncGenerator<Answer> {
  const threads = Math.min(flags.games, flags.workers ?? availableParallelism());
  const pool = new Pool(threads);
  const task = {
    scenarios: scenarios.map(({ game, setup }, scenario) => ({
      source: sources[scenario]!,
      version: game.version,
      setup,
    })),
    bot: flags.bot,
    plan,
  };
  try {
    yield* inOrder(rangesOf(flags.games), 3 * threads, (range) => pool.run('batch', { ...task, range }, flags));
  } finally {
    await pool.close();
  }
}

async function* answersFromWorkers(
  url: string,
  sources: readonly string[],
  scenarios: readonly Scenario[],
  plan: SimulationPlan,
  { bot, games, stepTimeout }: BatchFlags,
): AsyncGenerator<Answer> {
  if (bot?.some(isModulePath))
    refuseInput('a job on the queue names a bot, never a path. Add the bot to the game\'s "bots".');
  const { answersFromQueue } = await import('./queue-client.js');
  const named = [];
  for (const [index, { game, setup }] of scenarios.entries())
    named.push({ game: game.name, version: game.version, rules: await rulesIn(sources[index]!), setup });
  yield* answersFromQueue(url, { turnlog: thisTurnlog(), scenarios: named, bot, plan, stepTimeout }, rangesOf(games));
}

function stopAtStall(
  { step, game, variant, stack }: StalledGame,
  source: string,
  plan: SimulationPlan,
  flags: BatchFlags,
): never {
  const repeat =
    plan.rotate || variant
      ? `this command, with${flagsAsTyped({ seed: plan.seed, games: String(game + 1) })}`
      : `${TURNLOG} play ${shellWord(source)}${flagsAsTyped({ auto: true, seed: `${plan.seed}/${game}`, bot: flags.bot })}, and the same setup flags`;
  const cause = `in game ${game}, a rule or a bot did not return within --step-timeout ${flags.stepTimeout}.\n${stack && `${stack}\n`}Repeat it with: ${repeat}`;
  return refuse({ kind: 'brokeLaw', law: LAWS.returns, step, cause });
}

/** Plays every game, and gives the batches in order. `sources` names the game of each scenario as it was typed. */
export async function* playBatches(
  sources: readonly string[],
  scenarios: readonly Scenario[],
  plan: SimulationPlan,
  flags: BatchFlags,
): AsyncGenerator<Batch> {
  const answers =
    flags.queue === undefined
      ? answersFromThreads(sources, scenarios, plan, flags)
      : answersFromWorkers(flags.queue, sources, scenarios, plan, flags);
  for await (const answer of answers) {
    if ('stalled' in answer) stopAtStall(answer.stalled, sources[0]!, plan, flags);
    yield answer.batch;
  }
}
