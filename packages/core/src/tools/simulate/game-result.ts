/** What a simulation keeps of one game, whichever way it was played. */
import type { SeatBots } from '../../bots/bots.js';
import type { Searches } from '../../bots/imagine.js';
import type { Next, Outcome } from '../../contract/choice.js';
import { optionalIn } from '../../engine/choices.js';
import type { Metrics } from '../../laws/metrics-law.js';
import type { GameCount } from './event-counts.js';
import type { Lineup } from './lineup.js';

/** What was measured in one game. The lists of `metrics` go by player. */
interface Measured {
  readonly metrics: Metrics;
  readonly counts: readonly GameCount[];
}

/** How one game went. */
export interface GameResult {
  /** Its number of steps. */
  readonly steps: number;
  /** `unfinished`: it stopped at `maxSteps`, or where no allowed move was found. `failed`: a law was broken. */
  readonly status: 'finished' | 'unfinished' | 'failed';
  readonly outcome: Outcome | undefined;
  /** Set where there is anything to measure, unless the game has failed. */
  readonly measured: Measured | undefined;
  /** Whether optional moves were on offer, but only to bots that make none. */
  readonly optionalSkipped: boolean;
  /** Set if it has stopped because sampling found no decision that `whyNot` allows. */
  readonly noneAllowed?: boolean;
  readonly searches: Searches;
}

/** Who has been offered an optional move in a game so far. */
export type Offered = 'nobody' | 'unable' | 'able';

/** Who has, once the game has come to `next`. */
export function offeredAfter(offered: Offered, next: Next, bots: SeatBots): Offered {
  const choices = optionalIn(next);
  if (offered === 'able' || choices.length === 0) return offered;
  return choices.some(({ seat }) => bots[seat]?.outOfTurn) ? 'able' : 'unable';
}

/** The same metrics, with each list by player in place of by seat. */
export function byPlayer(metrics: Metrics, { seatOf }: Lineup): Metrics {
  return Object.fromEntries(
    Object.entries(metrics).map(([name, value]) => [
      name,
      typeof value === 'number' ? value : seatOf.map((seat) => value[seat]!),
    ]),
  );
}

/** The result of a game that broke no law. */
export const resultOf = (
  steps: number,
  outcome: Outcome | undefined,
  measured: Measured | undefined,
  offered: Offered,
  searches: Searches,
): GameResult => ({
  searches,
  steps,
  status: outcome ? 'finished' : 'unfinished',
  outcome,
  measured,
  optionalSkipped: offered === 'unable',
});
