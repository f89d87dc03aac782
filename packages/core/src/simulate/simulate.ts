import type { Game, GameTypes, InputOf } from '../engine/game.js';
import { badInput } from '../engine/problem.js';
import { orThrow, Refusal } from '../engine/refusal.js';
import { storableSetup } from '../engine/setup.js';
import type { Seating } from '../play/bots.js';
import { applyVariant, type Variant } from '../variant/variant.js';
import { addBatch, batchPlayer, emptySums, type Listed, rangesOf } from './batch.js';
import type { Arm } from './lineup.js';
import { reportOf, type SimulateReport } from './report.js';

/** What `simulate` plays. With `with` or `withGame`, each seed is played under both variants. */
export interface SimulateOptions<T extends GameTypes> extends Variant {
  readonly setup?: InputOf<T> | undefined;
  /** Default: 10,000. */
  readonly games?: number | undefined;
  /** Game `i`, from 0, has the seed `seed/i`. Default: `'0'`. */
  readonly seed?: string | undefined;
  /** Bots by seat, as names or functions. Default: the seat's own, else the game's `default`, else `random`. */
  readonly bots?: Seating<T> | undefined;
  /** Move the players one seat along from each game to the next. */
  readonly rotate?: boolean | undefined;
  /** The step at which a game counts as unfinished. Default: 100,000. */
  readonly maxSteps?: number | undefined;
  /** Called with each game in order. With `keep`, each has its record. */
  readonly onGame?: ((game: Listed) => void) | undefined;
  readonly keep?: boolean | undefined;
}

export const SIMULATE_DEFAULTS = { games: 10_000, maxSteps: 100_000 } as const;

/** The game as it is, and then its variant if there is one. Throws if either is not valid. */
export function armsOf(game: Game, input: unknown, variant: Variant = {}): Arm[] {
  const setup = orThrow(storableSetup(game, input));
  if (!variant.with && !variant.withGame) return [{ game, setup }];
  const other = orThrow(applyVariant(game, setup, variant));
  if (other.game.seats(other.setup).length !== game.seats(setup).length) {
    throw new Refusal(
      badInput('the variant has another number of seats, so the two cannot be paired. Simulate each by itself.'),
    );
  }
  return [{ game, setup }, other];
}

/** Plays many games with bots, on the caller's thread. It throws if the setup, the variant or a bot's name is not valid. */
export function simulate<T extends GameTypes>(
  game: Game<T>,
  options: NoInfer<SimulateOptions<T>> = {},
): SimulateReport {
  const {
    games = SIMULATE_DEFAULTS.games,
    maxSteps = SIMULATE_DEFAULTS.maxSteps,
    seed = '0',
    rotate = false,
    onGame,
  } = options;
  if (!Number.isSafeInteger(games) || games < 1) throw new Refusal(badInput('games must be a whole number from 1 up.'));
  const arms = armsOf(game as unknown as Game, options.setup, options);
  const plan = { seed, rotate, maxSteps, list: onGame && (options.keep ? 'records' : 'results') } as const;
  const sums = emptySums(arms);
  const playBatch = batchPlayer(arms, (options.bots ?? {}) as Seating, plan);
  for (const range of rangesOf(games)) {
    const batch = playBatch(range);
    addBatch(sums, batch);
    for (const listed of batch.listed) onGame?.(listed);
  }
  return reportOf(arms, sums, plan);
}
