import { Command } from 'commander';
import { version } from './storage/package-version.js';
import { checkValues } from './terminal/check-values.js';
import { reportError } from './terminal/exit.js';

/** Each has its file in `commands/`, which is loaded only when it is needed. That keeps the start quick. */
const COMMANDS = [
  'new',
  'play',
  'resume',
  'replay',
  'verify',
  'diff',
  'migrate',
  'check',
  'explore',
  'simulate',
  'worker',
  'web',
];

const program = new Command('turnlog')
  .description('Play, record, replay, test and simulate turn-based games.')
  .version(version)
  .exitOverride()
  .addHelpText(
    'after',
    `
Exit status: 0 all is well, 1 a difference or a failure was found, 2 bad usage or bad input.

Examples:
  turnlog new race.ts
  turnlog play monopoly
  turnlog verify logs
  turnlog help play`,
  );

const asked = process.argv[2] ?? '';
for (const name of COMMANDS.includes(asked) ? [asked] : COMMANDS) {
  const { command } = (await import(`./commands/${name}.ts`)) as { command: Command };
  program.addCommand(command.exitOverride().showHelpAfterError(`(See: turnlog ${name} --help)`));
}

try {
  if (COMMANDS.includes(asked)) checkValues(program.commands[0]!, process.argv.slice(3));
  await program.parseAsync();
} catch (error) {
  process.exitCode = reportError(error);
}
