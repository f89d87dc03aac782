import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { LAWS } from '#core/engine/laws';
import { badInput } from '#core/engine/problem';
import { addBatch, emptySums, type Plan, rangesOf } from '#core/simulate/batch';
import type { Arm } from '#core/simulate/lineup';
import { reportOf } from '#core/simulate/report';
import { armsOf, SIMULATE_DEFAULTS } from '#core/simulate/simulate';
import { failuresOption, formatFailure, saveFailures } from '../failures.js';
import { csvListing, type Listing, recordListing, refuseInput } from '../files/listing.js';
import { replaceFile } from '../files/replace.js';
import {
  examples,
  jsonOption,
  maxStepsOption,
  seedOf,
  seedOption,
  stepTimeoutOption,
  wholeNumber,
  workersOption,
} from '../flags.js';
import { gameArgument, isModulePath, loadGame } from '../games/module.js';
import { type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup.js';
import { type VariantFlags, variantFromFlags, withVariantOptions } from '../games/variant.js';
import { formatPage } from '../page/page.js';
import type { Answer } from '../queue/redis.js';
import { EXIT, stop } from '../stop.js';
import { botOption, seatBots } from '../table/seating.js';
import { count, print, printJson, shellWord, warn, write } from '../terminal/output.js';
import { withProgress } from '../terminal/progress.js';
import { formatSimulation } from '../terminal/simulation.js';
import { inOrder } from '../threads/in-order.js';
import { Pool, Stalled } from '../threads/pool.js';

interface Flags extends SetupFlags, VariantFlags {
  readonly games: number;
  readonly seed?: string;
  readonly bot?: readonly string[];
  readonly rotate?: boolean;
  readonly workers?: number;
  readonly queue?: string;
  readonly csv?: string;
  readonly html?: string;
  readonly keep?: string;
  readonly force?: boolean;
  readonly out: string;
  readonly maxSteps: number;
  readonly stepTimeout: number;
  readonly json?: boolean;
}

async function* answersFromThreads(
  sources: readonly string[],
  arms: readonly Arm[],
  plan: Plan,
  flags: Flags,
): AsyncGenerator<Answer> {
  const threads = Math.min(flags.games, flags.workers ?? availableParallelism());
  const pool = new Pool(threads);
  const task = {
    arms: arms.map(({ game, setup }, arm) => ({ source: sources[arm]!, version: game.version, setup })),
    bot: flags.bot,
    plan,
  };
  try {
    for await (const batch of inOrder(rangesOf(flags.games), 3 * threads, (range) =>
      pool.run('batch', { ...task, range }, flags),
    ))
      yield { batch };
  } catch (error) {
    if (!(error instanceof Stalled)) throw error;
    yield { stalled: error };
  } finally {
    await pool.close();
  }
}

async function* answersFromWorkers(
  url: string,
  arms: readonly Arm[],
  plan: Plan,
  { bot, withGame, games, stepTimeout }: Flags,
): AsyncGenerator<Answer> {
  if (bot?.some(isModulePath))
    stop(badInput('a job on the queue names a bot, never a path. Add the bot to the game\'s "bots".'));
  if (withGame !== undefined && arms[0]!.game.version === arms[1]!.game.version) {
    stop(
      badInput('workers know rules by their name and version, so on a queue --with-game needs a version of its own.'),
    );
  }
  const { answersFromQueue } = await import('../queue/batches.js');
  const named = arms.map(({ game, setup }) => ({ game: game.name, version: game.version, setup }));
  yield* answersFromQueue(url, { arms: named, bot, plan, stepTimeout }, rangesOf(games));
}

function stopAtStall(
  { beat, game, variant }: Extract<Answer, { stalled: unknown }>['stalled'],
  source: string,
  plan: Plan,
  flags: Flags,
): never {
  const bots = (flags.bot ?? []).map((bot) => ` --bot ${shellWord(bot)}`).join('');
  const repeat =
    plan.rotate || variant
      ? `this command, with --seed ${shellWord(plan.seed)} --games ${game + 1}`
      : `turnlog play ${shellWord(source)} --auto --seed ${shellWord(`${plan.seed}/${game}`)}${bots}, and the same setup flags`;
  const cause = `in game ${game}, a rule or a bot did not return within --step-timeout ${flags.stepTimeout}.\nRepeat it with: ${repeat}`;
  return stop({ kind: 'brokeLaw', law: LAWS.returns, step: beat, cause });
}

async function simulate(name: string, flags: Flags): Promise<void> {
  const { games, maxSteps, csv, keep, queue } = flags;
  const game = await loadGame(name);
  const arms = armsOf(game, await setupFromFlags(game, flags), await variantFromFlags(flags));
  const seats = arms.map((arm) => arm.game.seats(arm.setup));
  // A bot that cannot play is refused before any game starts.
  for (const [index, arm] of arms.entries()) await seatBots(arm.game, seats[index]!, { ...flags, auto: true });
  if (flags.html !== undefined) refuseInput(flags.html);
  const listings: Listing[] = [
    ...(keep === undefined ? [] : [recordListing(keep, games, flags.force ?? false)]),
    ...(csv === undefined
      ? []
      : [
          csvListing(
            csv,
            seats.map((players) => players.map((seat) => seat.name)),
          ),
        ]),
  ];
  const list = keep === undefined ? (csv === undefined ? undefined : 'results') : 'records';
  const plan: Plan = { seed: seedOf(flags), rotate: flags.rotate ?? false, maxSteps, list };
  const sources = [name, flags.withGame ?? name];

  const sums = emptySums(arms);
  const began = performance.now();
  await withProgress('games', games, async (onProgress) => {
    for await (const answer of queue === undefined
      ? answersFromThreads(sources, arms, plan, flags)
      : answersFromWorkers(queue, arms, plan, flags)) {
      if ('stalled' in answer) stopAtStall(answer.stalled, name, plan, flags);
      addBatch(sums, answer.batch);
      for (const listing of listings) listing(answer.batch.listed);
      onProgress(sums.tallies[0]!.games);
    }
  });
  const seconds = (performance.now() - began) / 1000;
  warn(`Played in ${seconds.toFixed(1)} s: ${count(Math.round((games * arms.length) / seconds), 'game')} a second.`);

  const report = { ...reportOf(arms, sums, plan), failures: await saveFailures(game.name, sums.failures, flags.out) };
  if (sums.tallies.some(({ failed }) => failed > 0)) process.exitCode = EXIT.found;
  if (flags.html !== undefined)
    replaceFile(
      flags.html,
      formatPage({ records: [], simulation: { game: game.name, report: { ...report, failures: [] } } }),
    );
  if (flags.json) return printJson(report);
  if (report.failures[0]) await write(formatFailure(report.failures[0], sources[Number(report.failures[0].variant)]!));
  await print(formatSimulation(game.name, report));
}

/** `turnlog simulate`. */
export const command: Command = new Command('simulate')
  .description('play many games with bots, and report who wins and how long it takes')
  .addArgument(gameArgument())
  .option(
    '--games <n>',
    'how many games to play; game i has the seed SEED/i',
    wholeNumber(1, 2_000_000_000),
    SIMULATE_DEFAULTS.games,
  )
  .addOption(seedOption())
  .addOption(botOption())
  .option('--rotate', 'move the players one seat along from each game to the next')
  .addOption(workersOption())
  .addOption(new Option('--queue <redis-url>', 'have `turnlog worker`s play the games').conflicts('workers'))
  .option('--csv <file>', 'write a row for each game')
  .option('--html <file>', 'write the report as a page with charts')
  .option('--keep <folder>', 'save the record of each game')
  .option('--force', 'let --keep overwrite records')
  .addOption(failuresOption())
  .addOption(maxStepsOption('count a game as unfinished at this step', SIMULATE_DEFAULTS.maxSteps))
  .addOption(stepTimeoutOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'simulate monopoly --games 1000000 --rotate',
      'simulate monopoly --with tiles.1.tax=3000 --seed 7',
      'simulate ./tic-tac-toe.ts --bot 0=search --games 200 --keep games',
    ),
  )
  .action(simulate);

withVariantOptions(withSetupOptions(command));
