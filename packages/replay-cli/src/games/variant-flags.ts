/** The variant flags. */
import { type Command, Option } from 'commander';
import type { Variant } from '#core';
import { repeated } from '../terminal/flags.js';
import { loadGame } from './load-game.js';

/** `--with` and `--with-game`. */
export interface VariantFlags {
  readonly with?: readonly string[] | undefined;
  readonly withGame?: string | undefined;
}

/** Adds the variant flags. */
export function withVariantOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--with <path=value>', 'change the setup, as in tiles.1.tax=3000; may be repeated')
        .argParser(repeated)
        .helpGroup('Variant:'),
    )
    .addOption(new Option('--with-game <module>', 'change the rules').helpGroup('Variant:'));
}

/** The variant that the flags ask for, if they ask for one. */
export async function variantFromFlags(flags: VariantFlags): Promise<Variant | undefined> {
  if (!flags.with && flags.withGame === undefined) return undefined;
  return { with: flags.with, withGame: flags.withGame === undefined ? undefined : await loadGame(flags.withGame) };
}
