#!/usr/bin/env node

import { Command } from 'commander';
import { version } from './storage/package-version.js';
import { exitStatusOf } from './terminal/exit.js';

/** Each command is loaded only when it is needed, which keeps the start quick. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  play: () => import('./commands/play.js'),
  resume: () => import('./commands/resume.js'),
  replay: () => import('./commands/replay.js'),
  verify: () => import('./commands/verify.js'),
  diff: () => import('./commands/diff.js'),
  migrate: () => import('./commands/migrate.js'),
  check: () => import('./commands/check.js'),
  explore: () => import('./commands/explore.js'),
  simulate: () => import('./commands/simulate.js'),
  worker: () => import('./commands/worker.js'),
  web: () => import('./commands/web.js'),
};

const program = new Command('turnlog')
  .description('Play, record, replay, test and simulate turn-based games.')
  .version(version)
  .exitOverride()
  .addHelpText(
    'after',
    `
Exit status: 0 all is well, 1 a difference or a failure was found, 2 bad usage or bad input.

Examples:
  turnlog play monopoly
  turnlog verify logs
  turnlog help play`,
  );

const asked = process.argv[2] ?? '';
for (const load of Object.hasOwn(COMMANDS, asked) ? [COMMANDS[asked]!] : Object.values(COMMANDS)) {
  const { command } = await load();
  program.addCommand(command.exitOverride().showHelpAfterError(`(See: turnlog ${command.name()} --help)`));
}

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitStatusOf(error);
}
