import { Command } from 'commander';
import { forgetModules } from './loader/import-module.js';
import { version } from './storage/package-version.js';
import { forgetInput } from './storage/read-file.js';
import { checkValues } from './terminal/check-values.js';
import { EXIT, reportError } from './terminal/exit.js';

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
  'serve',
];

const HELP_END = `
Exit status: 0 all is well, 1 a difference or a failure was found, 2 bad usage or bad input.

Examples:
  turnlog new race.ts
  turnlog play monopoly
  turnlog verify logs
  turnlog help play`;

async function programWith(names: readonly string[]): Promise<Command> {
  const program = new Command('turnlog')
    .description('Play, record, replay, test and simulate turn-based games.')
    .version(version)
    .exitOverride()
    .addHelpText('after', HELP_END);
  for (const name of names) {
    const { command } = (await import(`./commands/${name}.ts`)) as { command: Command };
    program.addCommand(command.exitOverride().showHelpAfterError(`(See: turnlog ${name} --help)`));
  }
  return program;
}

/** Runs the words that follow `turnlog`, and gives the exit status. One process may make many calls, one at a time. */
export async function main(args: readonly string[]): Promise<number> {
  // Not at the end, since a server goes on after its command has returned.
  forgetModules();
  forgetInput();
  const [asked = '', ...rest] = args;
  const program = await programWith(COMMANDS.includes(asked) ? [asked] : COMMANDS);
  try {
    if (COMMANDS.includes(asked)) checkValues(program.commands[0]!, rest);
    await program.parseAsync(args, { from: 'user' });
    return Number(process.exitCode ?? EXIT.ok);
  } catch (error) {
    return reportError(error);
  } finally {
    process.exitCode = undefined;
  }
}
