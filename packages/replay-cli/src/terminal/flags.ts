/** Flags, and ways of reading them, that several commands share. */
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { MAX_STEPS } from '#core/replay';
import { shellWord } from './output.js';

/** Reads a flag's value as a whole number within these bounds. */
export function wholeNumber(min: number, max: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${min}${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}.`,
    );
  };
}

/** Collects the values of a flag that may be repeated. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** Reads a flag's value as a time. */
export function someSeconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0.');
}

/** Whether this names a module, rather than a bundled game or a bot. */
export function isModulePath(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}

/** The flags that several commands have. Each command has only some. */
export interface SharedFlags {
  readonly game?: string | undefined;
  readonly seed?: string;
  readonly bot?: readonly string[] | undefined;
  readonly auto?: boolean | undefined;
  readonly with?: readonly string[];
  readonly withGame?: string;
  readonly force?: boolean;
  readonly workers?: number;
  readonly maxSteps: number;
  readonly stepTimeout: number;
  readonly json?: boolean;
  readonly watch?: boolean;
}

/** `--max-steps`, which each command words in its own way. */
export function maxStepsOption(meaning: string, steps: number = MAX_STEPS): Option {
  return new Option('--max-steps <n>', meaning).argParser(wholeNumber(0)).default(steps);
}

/** `--step-timeout`, with this default. */
export function stepTimeoutOption(seconds: number): Option {
  return new Option('--step-timeout <seconds>', 'fail a rule that does not return within this time')
    .argParser(someSeconds)
    .default(seconds);
}

const workers = (byDefault: string): Option =>
  new Option('--workers <n>', `how many threads to use (default: ${byDefault})`).argParser(wholeNumber(1, 1024));

const SHARED = {
  game: () => new Option('--game <module>', 'the rules, for a game that is not bundled'),
  seed: () => new Option('--seed <text>', 'the seed of all chance (default: a random one)'),
  bot: () =>
    new Option(
      '--bot <seat=bot>',
      'seat a bot, by its name or its module; seats count from 0; may be repeated',
    ).argParser(repeated),
  with: () =>
    new Option('--with <path=value>', 'change the setup, as in tiles.1.tax=3000; may be repeated').argParser(repeated),
  withGame: () => new Option('--with-game <module>', 'change the rules'),
  workers: () => workers('one for each core'),
  recordWorkers: () => workers('one for each core, from 500 records up'),
  recordMaxSteps: () => maxStepsOption("how far to go on past a record's last line"),
  failuresOut: () => new Option('--out <folder>', 'where failed records go').default(join('logs', 'failures')),
  stepTimeout: () => stepTimeoutOption(10),
  watch: () => new Option('--watch', 'run again when the rules, or anything that they import or read, change'),
  json: () => new Option('--json', 'print the report as JSON'),
};

/** A command with these shared flags, whose help ends with the examples. */
export function newCommand(
  name: string,
  shared: readonly (keyof typeof SHARED)[],
  examples: readonly string[],
): Command {
  const command = new Command(name);
  for (const flag of shared) command.addOption(SHARED[flag]());
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((example) => `  turnlog ${name} ${example}`.trimEnd()).join('\n')}`,
  );
}

/** The command as it must be typed again. */
export const TURNLOG: string =
  process.env.npm_command === 'exec' && /^\W?turnlog/.test(process.env.npm_lifecycle_script ?? '')
    ? 'npx turnlog'
    : 'turnlog';

/** Flags as they must be typed again, each after a space. One that is not given is left out. */
export function flagsAsTyped(
  flags: Readonly<Record<string, string | readonly string[] | boolean | undefined>>,
): string {
  const typed = Object.entries(flags).flatMap(([flag, given]) =>
    [given ?? []]
      .flat()
      .filter((value) => value !== false)
      .map((value) =>
        value === true ? ` --${flag}` : ` --${flag}${value.startsWith('-') ? '=' : ' '}${shellWord(value)}`,
      ),
  );
  return typed.join('');
}
