import { Command } from 'commander';
import { count, figure } from '#core/games';
import { describeOutcome } from '#core/live';
import { type ExploreReport, MAX_BRANCHES, MAX_STATES } from '#core/tools/explore';
import { HEARTBEAT } from '#core/tools/simulate';
import { gameArgument, loadGame } from '../games/load-game.js';
import { type SetupFlags, setupFromFlags, withSetupOptions } from '../games/setup-flags.js';
import { saveFailures } from '../storage/failure-files.js';
import { newCommand, type SharedFlags, wholeNumber } from '../terminal/flags.js';
import { formatFailure } from '../terminal/format-failure.js';
import { columns, print, printJson, warn, write } from '../terminal/output.js';
import { withProgress } from '../terminal/progress-bar.js';
import { Pool } from '../workers/pool.js';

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

/** With wide draws the states say little of the time. The steps that one depth needs say more. */
function depthNote(): (heartbeat: Int32Array) => string {
  let [timed, began] = [-1, 0];
  return (heartbeat) => {
    const [depth = 0, states = 0, done = 0, steps = 0] = heartbeat.subarray(HEARTBEAT.details);
    if (depth !== timed) [timed, began] = [depth, performance.now()];
    const minutes = Math.ceil((((performance.now() - began) / done) * (states - done)) / 60_000);
    const rest =
      done > 0
        ? `, at ${figure(Math.round(steps / done))} steps each; about ${figure(minutes)} min more for this depth`
        : '';
    return `depth ${depth}: ${figure(done)} of its ${figure(states)} states done${rest}`;
  };
}

async function exploreGame(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const setup = await setupFromFlags(game, flags);
  const { depth, maxStates, stepTimeout } = flags;
  const task = { name, stepTimeout, options: { setup, depth, maxStates } };
  const [pool, note] = [new Pool(1), depthNote()];
  const report = await withProgress('states', maxStates, (show) =>
    pool.run('explore', task, {
      stepTimeout,
      onProgress: (heartbeat) => show(heartbeat[HEARTBEAT.progress]!, note(heartbeat)),
    }),
  ).finally(() => pool.close());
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
