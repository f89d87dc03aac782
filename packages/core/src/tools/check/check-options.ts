import type { Seating } from '../../bots/bots.js';
import type { AnyGame, GameTypes, InputOf } from '../../contract/game.js';
import type { Failure } from '../failure.js';

/** What `check` plays. */
export interface CheckOptions<T extends GameTypes = GameTypes> {
  /** The one setup to play. Default: random ones from the game's `setups`, or else its default setup. */
  readonly setup?: InputOf<T> | undefined;
  /** The random runs. The guided search gets steps in proportion. Default: 400. */
  readonly runs?: number | undefined;
  /** The same seed gives the same report. Default: `'0'`. */
  readonly seed?: string | undefined;
  /** The longest that a run may be; most are shorter. Default: 1,000. */
  readonly maxSteps?: number | undefined;
  /** Bots to test by seat, as names or functions. They are asked in half of the runs. Default: the game's own, in a few. */
  readonly bots?: Seating<T> | undefined;
  /** Records, as texts. The search also plays on from their positions. */
  readonly from?: readonly string[] | undefined;
  /** Other rules, which must give the same choices, draws, events and states: the law "Same as before". */
  readonly against?: AnyGame | undefined;
  /** Stop at the first broken law. */
  readonly bail?: boolean | undefined;
  /** Called before each run, with the number of runs that are done. */
  readonly onProgress?: ((runs: number) => void) | undefined;
}

/** The options with their defaults filled in. */
export interface FullCheckOptions extends Omit<CheckOptions, 'from'> {
  readonly runs: number;
  readonly seed: string;
  readonly maxSteps: number;
  /** Asked now and then. The core has no clock of its own. */
  readonly isTimeUp?: (() => boolean) | undefined;
  /** Told of a failure before it is shrunk, each time it gets shorter, and once more when shrinking is over. */
  readonly onFailure?: ((failure: Failure & { readonly foundAt: number }, isShrinking: boolean) => void) | undefined;
}
