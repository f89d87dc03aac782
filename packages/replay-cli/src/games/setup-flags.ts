/** The setup flags, for every command that starts games. */
import { type Command, Option } from 'commander';
import type { Game } from '#core/contract';
import { storableSetup } from '#core/engine';
import { isJsonObject } from '#core/json';
import { badInput, problemOf, refuse, refuseInput, several, unwrap } from '#core/problem';
import { readWith } from '../storage/read-file.js';
import type { SetupFile } from '../storage/setup-file.js';
import type { BundledGame } from './bundled-game.js';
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
  return unwrap(await readWith(file, parseSetupFile));
}

/** Whether a game is the bundled one of its name, or a variant of it: it has all of its events, or a schema that accepts its setup. */
async function isVariant(game: Game, bundled: BundledGame): Promise<boolean> {
  if (Object.keys((await bundled.load()).evolve).every((type) => type in game.evolve)) return true;
  const example = await bundled.example();
  return game.setup !== undefined && !problemOf(() => storableSetup(game, example));
}

/**
 * The setup as the flags give it: valid for this game, but without the defaults of its schema, so that other rules can fill in
 * their own. A variant of a bundled game takes that game's flags and files.
 */
export async function givenSetup(game: Game, { setup: file, ...rest }: SetupFlags): Promise<unknown> {
  const flags: Readonly<Record<string, unknown>> = rest;
  const isGiven = (option: Option): boolean => flags[option.attributeName()] !== undefined;
  for (const [name, other] of BUNDLED) {
    const stray = name !== game.name && other.options().find(isGiven);
    if (stray) refuseInput(`${stray.long} is a flag of ${name}, not of ${game.name}.`);
  }
  const given = file === undefined ? undefined : await readSetupFile(file);
  const base = given?.value;
  const namesake = BUNDLED.get(game.name);
  const bundled = namesake && (namesake.options().some(isGiven) || (await isVariant(game, namesake))) && namesake;
  const input =
    bundled && (!given || isJsonObject(base)) ? unwrap(await bundled.setup(flags, base as object | undefined)) : base;

  const problem = problemOf(() => storableSetup(game, input));
  if (!problem) return input;
  if (given) refuse((await import('../storage/setup-file.js')).withLines(problem, file!, given));
  return refuse(bundled ? problem : several([problem, badInput('Give the setup with --setup FILE.')]));
}

/** The parsed setup that the flags ask for. */
export async function setupFromFlags(game: Game, flags: SetupFlags): Promise<unknown> {
  return storableSetup(game, await givenSetup(game, flags));
}
