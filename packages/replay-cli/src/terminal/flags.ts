/** Flags, and ways of reading them, that several commands share. */
import { InvalidArgumentError, Option } from 'commander';
import { MAX_STEPS } from '#core';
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

/** The flags of every command that reads records. */
export interface ReaderFlags {
  readonly game?: string;
  readonly maxSteps: number;
}

/** `--game`. */
export function gameOption(): Option {
  return new Option('--game <module>', 'the rules, for a game that is not bundled');
}

/** `--max-steps`. By default it is worded for a command that reads records. */
export function maxStepsOption(
  meaning: string = "how far to go on past a record's last line",
  steps: number = MAX_STEPS,
): Option {
  return new Option('--max-steps <n>', meaning).argParser(wholeNumber(0)).default(steps);
}

/** `--json`. */
export function jsonOption(): Option {
  return new Option('--json', 'print the report as JSON');
}

/** `--workers`. */
export function workersOption(byDefault: string = 'one for each core'): Option {
  return new Option('--workers <n>', `how many threads to use (default: ${byDefault})`).argParser(wholeNumber(1, 1024));
}

/** `--step-timeout`. */
export function stepTimeoutOption(): Option {
  const seconds = (text: string): number => {
    if (Number(text) > 0) return Number(text);
    throw new InvalidArgumentError('It must be a number of seconds above 0.');
  };
  return new Option('--step-timeout <seconds>', 'fail a rule that does not return within this time')
    .argParser(seconds)
    .default(10);
}

/** `--seed`. */
export function seedOption(): Option {
  return new Option('--seed <text>', 'the seed of all chance (default: a random one)');
}

/** The seed that is given, or else one from the system's random source. */
export function seedOf({ seed }: { readonly seed?: string | undefined }): string {
  return seed ?? Buffer.from(crypto.getRandomValues(new Uint8Array(8))).toString('hex');
}

/** The `--game` flag as it must be typed again, if it is needed. */
export function gameFlag(module: string | undefined): string {
  return module === undefined ? '' : ` --game ${shellWord(module)}`;
}

/** The end of a command's help. */
export function examples(...commands: readonly string[]): string {
  return `\nExamples:\n${commands.map((command) => `  turnlog ${command}`).join('\n')}`;
}
