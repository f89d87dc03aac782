import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { botsFor } from '#core/bots';
import { count } from '#core/games';
import {
  addBatch,
  emptySums,
  parseCounted,
  reportOf,
  scenariosOf,
  SIMULATE_DEFAULTS,
  type SimulationPlan,
  usualBots,
} from '#core/tools/simulate';
import { botNames, botsFromFlags } from '../games/bot-flags.js';
import { gameArgument, loadGame, variantFromFlags } from '../games/load-game.js';
import { givenSetup, type SetupFlags, withSetupOptions } from '../games/setup-flags.js';
import { formatPage } from '../server/format-page.js';
import { saveFailures } from '../storage/failure-files.js';
import { checkReportFile, writeWhole } from '../storage/output-file.js';
import { type PlayAll, withCsv, withRecords } from '../storage/simulation-files.js';
import { reportAndGoOn } from '../terminal/exit.js';
import {
  flagsAsTyped,
  maxStepsOption,
  newCommand,
  repeated,
  type SharedFlags,
  wholeNumber,
} from '../terminal/flags.js';
import { formatFailure } from '../terminal/format-failure.js';
import { formatSimulation } from '../terminal/format-simulation.js';
import { print, printJson, warn, write } from '../terminal/output.js';
import { withProgress } from '../terminal/progress-bar.js';
import { quickSeed } from '../terminal/seeds.js';
import { playBatches } from '../workers/play-batches.js';

interface Flags extends SetupFlags, SharedFlags {
  readonly games: number;
  readonly rotate?: boolean;
  readonly count?: readonly string[];
  readonly queue?: string;
  readonly csv?: string;
  readonly html?: string;
  readonly keep?: string;
  readonly out: string;
}

async function simulate(name: string, flags: Flags): Promise<void> {
  const { games, maxSteps, csv, html, keep } = flags;
  const game = await loadGame(name);
  const scenarios = scenariosOf(game, await givenSetup(game, flags), await variantFromFlags(flags));
  const seats = scenarios.map((scenario) => scenario.game.seats(scenario.setup));
  // A bot that cannot play is refused before any game starts.
  for (const [index, scenario] of scenarios.entries())
    botsFor(scenario.game, seats[index]!, await botsFromFlags(flags));
  for (const file of [csv, html]) if (file !== undefined) await checkReportFile(file);
  const counted = parseCounted(
    flags.count ?? [],
    scenarios.map((scenario) => scenario.game),
  );
  const list = keep === undefined ? (csv === undefined ? undefined : 'results') : 'records';
  const plan: SimulationPlan = {
    seed: flags.seed ?? quickSeed(),
    rotate: flags.rotate ?? false,
    maxSteps,
    counted,
    list,
  };
  const sources = [name, flags.withGame ?? name];

  const sums = emptySums(scenarios, plan);
  let run: PlayAll = (listGames) =>
    withProgress('games', games, async (onProgress) => {
      for await (const batch of playBatches(sources, scenarios, plan, flags)) {
        addBatch(sums, batch);
        await listGames(batch.listed);
        onProgress(sums.tallies[0]!.games.all);
      }
    });
  if (keep !== undefined) run = withRecords(run, keep, games, flags.force);
  if (csv !== undefined) run = withCsv(run, csv, scenarios, plan);
  const began = performance.now();
  await run(() => {});
  const seconds = (performance.now() - began) / 1000;
  warn(
    `Played in ${seconds.toFixed(1)} s: ${count(Math.round((games * scenarios.length) / seconds), 'game')} a second.`,
  );

  const report = {
    ...reportOf(scenarios, sums, plan),
    failures: await saveFailures(game.name, sums.failures, flags.out),
  };
  if (html !== undefined) {
    const failures = sums.failures.map(({ law, message, seed, variant }) => ({ law, message, seed, variant }));
    const variant = flagsAsTyped({ with: flags.with, 'with-game': flags.withGame && basename(flags.withGame) }).trim();
    const asked = botNames(flags);
    const played = scenarios.map((scenario) => ({
      setup: scenario.setup,
      bots: usualBots(scenario).map((usual, player) => basename(asked[player] ?? usual)),
    }));
    const simulation = { game: game.name, variant, played, report: { ...report, failures } };
    const page = formatPage({ records: [], simulation });
    await writeWhole(html, page, { force: true, kind: 'other' }).catch(reportAndGoOn);
  }
  if (flags.json) return printJson(report);
  const [first] = report.failures;
  if (first)
    await write(
      formatFailure({ ...first, message: `seed ${first.seed}, ${first.message}` }, sources[Number(first.variant)]!),
    );
  await print(formatSimulation(game.name, report));
}

const EXAMPLES = [
  'monopoly --games 1000000 --rotate',
  'monopoly --with tiles.1.tax=3000 --seed 7',
  './tic-tac-toe.ts --bot 0=search:200 --games 200 --keep games',
  './deck-builder.ts --count gained.card',
];

/** `turnlog simulate`. */
export const command: Command = newCommand(
  'simulate',
  ['seed', 'with', 'withGame', 'bot', 'workers', 'failuresOut', 'stepTimeout', 'json'],
  EXAMPLES,
)
  .description('play many games with bots, and report who wins and how long it takes')
  .addArgument(gameArgument())
  .option(
    '--games <n>',
    'how many games to play; game i has the seed SEED/i',
    wholeNumber(1, 2_000_000_000),
    SIMULATE_DEFAULTS.games,
  )
  .option('--rotate', 'move the players one seat along from each game to the next')
  .option('--count <type[.field]>', 'count these events, for each value of the field; may be repeated', repeated)
  .addOption(new Option('--queue <redis-url>', 'have `turnlog worker`s play the games').conflicts('workers'))
  .option('--csv <file>', 'write a row for each game')
  .option('--html <file>', 'write the report as a page with charts')
  .option('--keep <folder>', 'save the record of each game')
  .option('--force', 'let --keep overwrite records')
  .addOption(maxStepsOption('count a game as unfinished at this step', SIMULATE_DEFAULTS.maxSteps))
  .action(simulate);

withSetupOptions(command);
