import type { Seated } from '#core/record';
import type { SimulateReport } from '#core/tools/simulate';

/** A file's text, with a name that gives away no more of its path than it must. */
export interface NamedText {
  readonly file: string;
  readonly text: string;
}

/** The name of the module that has the user's game. */
export const GAME_MODULE = 'game';

/** Where the server tells the page of changes. */
export const CHANGES_PATH = '/changes';

/** What the server tells there: when its newest page was made, and why it could make no newer one. */
export interface News {
  readonly built: number;
  readonly warning?: string;
}

/** What the command hands to the page, inside the page itself. */
export interface PageData {
  readonly version: string;
  /** The records and event logs to open at once. */
  readonly records: readonly NamedText[];
  readonly maxSteps?: number;
  /** How new games of one game begin, from the flags. A bot's module is a key of `modules`. */
  readonly start?: { readonly game: string; readonly setup?: unknown; readonly seated: Seated } | undefined;
  /** The user's modules in the page: `GAME_MODULE`, and bots by their file names. */
  readonly modules: readonly string[];
  /** Under `--watch`: when the page was made. */
  readonly built?: number | undefined;
  readonly simulation?: Simulation;
  readonly served?: Served;
}

/** Under `serve`: whose page this is. Its address is the link. */
export interface Served {
  readonly to: 'host' | 'table';
  readonly game: string;
  /** A digest of the code in the page. */
  readonly build: string;
}

/** The header in which `serve` gives the `build` of its pages, so that an open one can tell that it is outdated. */
export const BUILD_HEADER = 'Turnlog-Build';

/** A simulation's report, with its variant as it was typed. Its failures are without their records. */
export interface Simulation {
  readonly game: string;
  readonly variant: string;
  /** For the game as it is, and then for its variant: the setup, and each player's bot. */
  readonly played: readonly { readonly setup: unknown; readonly bots: readonly string[] }[];
  readonly report: Omit<SimulateReport, 'failures'> & {
    readonly failures: readonly Pick<SimulateReport['failures'][number], 'law' | 'message' | 'seed' | 'variant'>[];
  };
}
