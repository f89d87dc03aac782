import { Command } from 'commander';
import { CHECK_DEFAULTS, count } from '#core';
import { gameArgument, loadGame } from '../games/load-game.js';
import { formatFailure, saveFailures } from '../games/report-failures.js';
import { hasSetupFlags, type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup-flags.js';
import { maxStepsOption, newCommand, seedOf, type SharedFlags, wholeNumber } from '../terminal/flags.js';
import { print, printJson, shellWord, write } from '../terminal/output.js';
import { runWithTimeout } from '../workers/run-with-timeout.js';

interface Flags extends SetupFlags, SharedFlags {
  readonly runs: number;
  readonly bail?: boolean;
  readonly out: string;
}

async function checkGame(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = game.setups && !hasSetupFlags(flags) ? undefined : await setupFromFlags(game, flags);
  const { runs, maxSteps, bail, stepTimeout } = flags;
  const task = { name, stepTimeout, bot: flags.bot, options: { setup, runs, maxSteps, bail, seed: seedOf(flags) } };
  const report = await runWithTimeout('check', task, { unit: 'runs', total: runs });
  const failures = await saveFailures(game.name, report.failures, flags.out);
  if (flags.json) return printJson({ ...report, failures });

  for (const failure of failures) await write(formatFailure(failure, name));
  const verdict = report.ok ? 'every law holds' : `${count(failures.length, 'law')} broken`;
  await print(
    `${game.name}: ${verdict} in ${count(report.runs, 'run')} of ${count(report.steps, 'step')} in all (--seed ${shellWord(report.seed)}).`,
  );
  if (report.neverEmitted.length > 0) await print(`No run emitted: ${report.neverEmitted.join(', ')}.`);
}

const EXAMPLES = ['./pig.ts', 'monopoly --runs 1000 --seed 7', 'knights --map my.map'];

/** `turnlog check`. */
export const command: Command = newCommand('check', ['seed', 'bot', 'failuresOut', 'stepTimeout', 'json'], EXAMPLES)
  .description("property-test a game's rules, and shrink each game that breaks them")
  .addArgument(gameArgument())
  .option('--runs <n>', 'how many games to play', wholeNumber(1), CHECK_DEFAULTS.runs)
  .addOption(maxStepsOption('the longest that a run may be', CHECK_DEFAULTS.maxSteps))
  .option('--bail', 'stop at the first broken law')
  .action(checkGame);

withSetupOptions(command);
