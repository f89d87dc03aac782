import { dirname, join } from 'node:path';
import { Command } from 'commander';
import type { Game } from '#core/contract';
import { count } from '#core/games';
import { atPlace, LAWS, quote, refuseInput, unwrap } from '#core/problem';
import { assertSameGame } from '#core/replay';
import { CHECK_DEFAULTS, CheckTally, type FoundFailure, gameSoFar, type GameSoFar } from '#core/tools/check';
import { botsFromFlags } from '../games/bot-flags.js';
import { gameArgument, gameAtRevision, loadGame } from '../games/load-game.js';
import { openFile } from '../games/open-records.js';
import { hasSetupFlags, type SetupFlags, givenSetup, withSetupOptions } from '../games/setup-flags.js';
import { loadModule } from '../loader/import-module.js';
import { watchable } from '../loader/watch.js';
import { saveFailures, saveRecord } from '../storage/failure-files.js';
import { findRecords } from '../storage/find-records.js';
import { EXIT } from '../terminal/exit.js';
import {
  flagsAsTyped,
  isModulePath,
  maxStepsOption,
  newCommand,
  type SharedFlags,
  someSeconds,
  TURNLOG,
  wholeNumber,
} from '../terminal/flags.js';
import { formatFound, formatVerdict } from '../terminal/format-check.js';
import { formatFailure, replayCommand, type Saved } from '../terminal/format-failure.js';
import { print, printJson, shellWord, warn, write } from '../terminal/output.js';
import { quickSeed } from '../terminal/seeds.js';
import { checkOnThreads } from '../workers/check-on-threads.js';
import { NeverRun } from '../workers/never-run.js';

interface Flags extends SetupFlags, SharedFlags {
  readonly runs: number;
  readonly from?: readonly string[];
  readonly against?: string;
  readonly time?: number;
  readonly bail?: boolean;
  readonly strict?: boolean;
  readonly out: string;
}

/** The exit status of a program that Ctrl-C has ended. */
const INTERRUPTED = 130;

async function gamesIn(paths: readonly string[], game: Game): Promise<GameSoFar[]> {
  const games = [];
  for (const file of findRecords(paths)) {
    const opened = unwrap(await openFile(file, game));
    atPlace({ file }, () => assertSameGame(opened.newest, game));
    games.push(atPlace({ file }, () => gameSoFar(opened)));
  }
  return games;
}

/** The module of `--against`, which may name a revision of the game's own. */
async function rulesToCompare(name: string, game: Game, against: string | undefined): Promise<string | undefined> {
  if (against === undefined) return undefined;
  const module = isModulePath(against) ? against : await gameAtRevision(name, against);
  const { name: other } = await loadGame(module);
  return other === game.name
    ? module
    : refuseInput(`--against has the rules of ${quote(other)}, and this game is ${quote(game.name)}.`);
}

/** How to see the two rules part, since a replay knows only one. */
function diffCommand(record: string, name: string, against: string): string {
  const flags = isModulePath(against) ? { game: against, 'with-game': name } : { game: name, since: against };
  return `See the difference with: ${TURNLOG} diff ${shellWord(record)}${flagsAsTyped(flags)}`;
}

async function checkGame(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = game.setups && !hasSetupFlags(flags) ? undefined : ((await givenSetup(game, flags)) ?? {});
  const { maxSteps, bail, stepTimeout, bot, workers, time: seconds } = flags;
  const runs = seconds && command.getOptionValueSource('runs') === 'default' ? Infinity : flags.runs;
  const options = { setup, runs, maxSteps, bail, seed: flags.seed ?? quickSeed() };
  const from = flags.from ? await gamesIn(flags.from, game) : [];
  const against = await rulesToCompare(name, game, flags.against);
  const tally = new CheckTally(game, options);
  const saved = new Map<string, Saved<FoundFailure>>();
  const covered = isModulePath(name) ? new NeverRun(await loadModule(name)) : undefined;
  const interrupted = await checkOnThreads(
    { name, against, stepTimeout, bot, options, from, seconds, workers },
    tally,
    {
      onFound: (found) => warn(formatFound(found)),
      onCoverage: (coverage) => covered?.add(coverage),
      onFailure: async (found) => {
        const [failure] = await saveFailures(game.name, [found], flags.out);
        saved.set(found.law, failure!);
        const { law, record } = failure!;
        const advice = law === LAWS.sameAsBefore && record ? diffCommand(record, name, flags.against!) : undefined;
        if (!flags.json) await write(formatFailure(failure!, name, advice));
      },
    },
  );

  const report = { ...tally.report(await botsFromFlags(flags)), neverRun: (await covered?.places(game)) ?? [] };
  const failures = report.failures.flatMap(({ law }) => saved.get(law) ?? []);
  // What should happen is no failure. Nothing is written outside a folder that the user has named.
  const folder = join(command.getOptionValueSource('out') === 'default' ? dirname(flags.out) : flags.out, 'reached');
  const reached = [];
  for (const one of report.reached)
    reached.push({
      ...one,
      record: await saveRecord(folder, `${game.name}-${one.name.toLowerCase()}`, one.record),
    });
  const { neverReached, neverHidden, neverTested, secretsUntested, finished } = report;
  if (
    flags.strict &&
    ([...neverReached, ...neverHidden, ...neverTested].length > 0 || secretsUntested || finished === 0)
  )
    process.exitCode ||= EXIT.found;
  if (interrupted) process.exitCode ||= INTERRUPTED;
  if (flags.json) return printJson({ ...report, failures, reached, ...(interrupted && { interrupted }) });

  for (const { name: what, steps, record } of reached)
    await print(
      `Reached: ${what}, in ${count(steps, 'step')}.${record ? ` ${replayCommand(record, name, 'See')}` : ''}`,
    );
  for (const line of formatVerdict(game, report, { ...flags, interrupted })) await print(line);
}

const EXAMPLES = [
  './pig.ts',
  'monopoly --runs 1000 --seed 7',
  'knights --map my.map',
  './cards.ts --time 60 --from logs',
  './cards.ts --against HEAD',
];

/** `turnlog check`. */
export const command: Command = newCommand(
  'check',
  ['seed', 'bot', 'failuresOut', 'stepTimeout', 'workers', 'json', 'watch'],
  EXAMPLES,
)
  .description("property-test a game's rules, and shrink each game that breaks them")
  .addArgument(gameArgument())
  .option('--runs <n>', 'how many random games to play', wholeNumber(1), CHECK_DEFAULTS.runs)
  .option('--time <seconds>', 'go on until this time is up', someSeconds)
  .addOption(maxStepsOption('the longest that a run may be', CHECK_DEFAULTS.maxSteps))
  .option('--from <paths...>', 'also play on from the positions of these records')
  .option('--against <module-or-revision>', 'find the shortest game in which these other rules differ')
  .option('--bail', 'stop at the first broken law')
  .option('--strict', 'fail if a "sometimes" is never reached, a secret goes untested, or no run comes to an end')
  .action(watchable(checkGame));

withSetupOptions(command);
