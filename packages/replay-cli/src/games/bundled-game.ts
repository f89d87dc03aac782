import { Option } from 'commander';
import type { Game } from '#core/contract';
import type { OrProblem } from '#core/problem';

/** What the command line knows of a game that ships with it. */
export interface BundledGame {
  load(): Promise<Game>;
  /** Its setup when no flag or file says otherwise. */
  example(): Promise<unknown>;
  /** The flags that describe its setup. */
  options(): Option[];
  /** The setup that those flags ask for, on top of the one from `--setup`, if that is given. */
  setup(flags: Readonly<Record<string, unknown>>, base: object | undefined): Promise<OrProblem<unknown>>;
}
