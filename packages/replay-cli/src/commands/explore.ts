import { Command } from 'commander';
import { count, describeOutcome, type ExploreReport, figure, MAX_BRANCHES, MAX_STATES } from '#core';
import { gameArgument, loadGame } from '../games/load-game.js';
import { formatFailure, saveFailures } from '../games/report-failures.js';
import { type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup-flags.js';
import { newCommand, type SharedFlags, wholeNumber } from '../terminal/flags.js';
import { columns, print, printJson, warn, write } from '../terminal/output.js';
import { runWithTimeout } from '../workers/run-with-timeout.js';

interface Flags extends SetupFlags, SharedFlags {
  readonly depth?: number;
  readonly maxStates: number;
  readonly out: string;
}

const STOPPED: Record<NonNullable<ExploreReport['stoppedBy']>, string> = {
  maxStates: 'it reached --max-states. Raise that, or give a --depth or a smaller setup.',
  maxBranches: `one step can go more than ${figure(MAX_BRANCHES)} ways. Use a smaller setup, or turnlog check.`,
  stepTimeout: 'a rule did not return.',
  cycle:
    'a state can come back, so the games have no number. Every state and step was visited; give a --depth to count further.',
};

async function exploreGame(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = await setupFromFlags(game, flags);
  const { depth, maxStates, stepTimeout } = flags;
  const task = { name, stepTimeout, options: { setup, depth, maxStates } };
  const report = await runWithTimeout('explore', task, { unit: 'states', total: maxStates });
  const failures = await saveFailures(game.name, report.failures, flags.out);
  if (flags.json) await printJson({ ...report, failures });
  else {
    const depths = report.statesByDepth.map((states, index) =>
      [index, states, report.pathsByDepth[index]!].map(figure),
    );
    await print(`${columns([['Depth', 'States', 'Paths'], ...depths])}\n`);
    for (const failure of failures) await write(formatFailure(failure, name));
    const going =
      report.unfinished === 0
        ? ''
        : `, and ${count(report.unfinished, 'path')} still going at depth ${depths.length - 1}`;
    await print(
      `${report.complete ? '' : 'So far: '}${count(report.states, 'state')}, ${count(report.games, 'finished game')}${going}.`,
    );
    for (const outcome of report.outcomes)
      await print(`${figure(outcome.games).padStart(12)}  ${describeOutcome(outcome, game.seats(setup))}`);
  }
  if (report.stoppedBy) warn(`Stopped short: ${STOPPED[report.stoppedBy]}`);
}

const EXAMPLES = ['./tic-tac-toe.ts', 'knights --depth 6'];

/** `turnlog explore`. */
export const command: Command = newCommand('explore', ['failuresOut', 'stepTimeout', 'json'], EXAMPLES)
  .description('visit every decision and every draw, asking the laws all the way')
  .addArgument(gameArgument())
  .option('--depth <n>', 'how many steps to go (default: to the end)', wholeNumber(0))
  .option('--max-states <n>', 'stop at this many different states', wholeNumber(1, 16_000_000), MAX_STATES)
  .action(exploreGame);

withSetupOptions(command);
