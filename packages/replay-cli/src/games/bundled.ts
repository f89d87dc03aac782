import type { Option } from 'commander';
import type { Either } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/engine/game';
import type { Problem } from '#core/engine/problem';
import { knights } from './knights.js';
import { monopoly } from './monopoly.js';

/** What the command line knows of a game that ships with it. */
export interface Bundled {
  load(): Promise<Game>;
  /** The flags that describe its setup. */
  options(): Option[];
  /** The setup that those flags ask for, on top of the one from `--setup`, if that is given. */
  setup(flags: Readonly<Record<string, unknown>>, base: object | undefined): Promise<Either<Problem, unknown>>;
}

/** The games that ship with turnlog, by name. */
export const BUNDLED: Readonly<Record<string, Bundled>> = { monopoly, knights };

/** The bundled game of that name, if there is one. */
export function bundledGame(name: string): Bundled | undefined {
  return Object.hasOwn(BUNDLED, name) ? BUNDLED[name] : undefined;
}
