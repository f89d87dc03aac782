import { Command } from 'commander';
import { CHECK_DEFAULTS } from '#core';
import { botOption } from '../games/bot-flags.js';
import { gameArgument, loadGame } from '../games/load-game.js';
import { hasSetupFlags, type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup-flags.js';
import {
  examples,
  jsonOption,
  maxStepsOption,
  seedOf,
  seedOption,
  stepTimeoutOption,
  wholeNumber,
} from '../terminal/flags.js';
import { count, print, printJson, shellWord, write } from '../terminal/output.js';
import { runWithTimeout } from '../workers/run-with-timeout.js';
import { failuresOption, formatFailure, saveFailures } from './report-failures.js';

interface Flags extends SetupFlags {
  readonly runs: number;
  readonly bot?: readonly string[];
  readonly seed?: string;
  readonly maxSteps: number;
  readonly bail?: boolean;
  readonly stepTimeout: number;
  readonly out: string;
  readonly json?: boolean;
}

async function checkGame(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = game.setups && !hasSetupFlags(flags) ? undefined : await setupFromFlags(game, flags);
  const { runs, maxSteps, bail, stepTimeout } = flags;
  const task = { name, stepTimeout, bot: flags.bot, options: { setup, runs, maxSteps, bail, seed: seedOf(flags) } };
  const report = await runWithTimeout(task, { unit: 'runs', total: runs }, (pool, ...args) =>
    pool.run('check', ...args),
  );
  const failures = await saveFailures(game.name, report.failures, flags.out);
  if (flags.json) return printJson({ ...report, failures });

  for (const failure of failures) await write(formatFailure(failure, name));
  const verdict = report.ok ? 'every law holds' : `${count(failures.length, 'law')} broken`;
  await print(
    `${game.name}: ${verdict} in ${count(report.runs, 'run')} of ${count(report.steps, 'step')} in all (--seed ${shellWord(report.seed)}).`,
  );
  if (report.neverEmitted.length > 0) await print(`No run emitted: ${report.neverEmitted.join(', ')}.`);
}

/** `turnlog check`. */
export const command: Command = new Command('check')
  .description("property-test a game's rules, and shrink each game that breaks them")
  .addArgument(gameArgument())
  .option('--runs <n>', 'how many games to play', wholeNumber(1), CHECK_DEFAULTS.runs)
  .addOption(seedOption())
  .addOption(maxStepsOption('the longest that a run may be', CHECK_DEFAULTS.maxSteps))
  .addOption(botOption())
  .option('--bail', 'stop at the first broken law')
  .addOption(failuresOption())
  .addOption(stepTimeoutOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('check ./pig.ts', 'check monopoly --runs 1000 --seed 7', 'check knights --map my.map'))
  .action(checkGame);

withSetupOptions(command);
