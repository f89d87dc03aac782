/** The setup flags, for every command that starts games. */
import { type Command, Option } from 'commander';
import { isLeft } from 'fp-ts/lib/Either.js';
import {
  badInput,
  eachProblem,
  type Game,
  isJsonObject,
  type Problem,
  refuse,
  refuseInput,
  several,
  storableSetup,
  unwrap,
} from '#core';
import { readWith } from '../storage/read-file.js';
import type { SetupFile } from '../storage/setup-file.js';
import { BUNDLED } from './bundled.js';

/** `--setup`, and each bundled game's own flags. */
export interface SetupFlags {
  readonly setup?: string;
}

/** Adds `--setup` and the flags of the bundled games. */
export function withSetupOptions(command: Command): Command {
  command.addOption(new Option('--setup <file>', 'the setup as JSON, for any game').helpGroup('Setup:'));
  for (const [name, bundled] of BUNDLED) {
    for (const option of bundled.options()) command.addOption(option.helpGroup(`Setup of ${name}:`));
  }
  return command;
}

/** Whether any flag asks for a particular setup. */
export function hasSetupFlags(flags: SetupFlags): boolean {
  const names = [...BUNDLED.values()].flatMap((bundled) => bundled.options().map((option) => option.attributeName()));
  return ['setup', ...names].some((name) => name in flags);
}

async function readSetupFile(file: string): Promise<SetupFile> {
  const { parseSetupFile } = await import('../storage/setup-file.js');
  return unwrap(readWith(file, parseSetupFile));
}

/** The parsed setup that the flags ask for. A module with a bundled game's name takes that game's flags. */
export async function setupFromFlags(game: Game, { setup: file, ...rest }: SetupFlags): Promise<unknown> {
  const flags: Readonly<Record<string, unknown>> = rest;
  for (const [name, other] of BUNDLED) {
    const stray = name !== game.name && other.options().find((option) => flags[option.attributeName()] !== undefined);
    if (stray) refuseInput(`${stray.long} is a flag of ${name}, not of ${game.name}.`);
  }
  const given = file === undefined ? undefined : await readSetupFile(file);
  const bundled = BUNDLED.get(game.name);
  const base = given?.value;
  const input =
    bundled && (!given || isJsonObject(base)) ? unwrap(await bundled.setup(flags, base as object | undefined)) : base;

  const setup = storableSetup(game, input);
  if (!isLeft(setup)) return setup.right;
  const withLine = (problem: Problem): Problem =>
    problem.kind === 'badSetup' && given ? { ...problem, file, line: given.lineOf(problem.path) } : problem;
  const hint = given || bundled ? [] : [badInput('Give the setup with --setup FILE.')];
  return refuse(several([...eachProblem(setup.left).map(withLine), ...hint]));
}
