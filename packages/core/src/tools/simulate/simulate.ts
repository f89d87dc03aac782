import type { Seating } from '../../bots/bots.js';
import type { Game, GameTypes, InputOf } from '../../contract/game.js';
import { assertCall, type KeysOf } from '../../contract/validate-call.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { refuseInput } from '../../problem/problem-error.js';
import { applyVariant, type Variant } from '../variant.js';
import { addBatch, batchPlayer, emptySums, rangesOf, type SimulatedGame } from './batch.js';
import { parseCounted } from './event-counts.js';
import type { Scenario } from './lineup.js';
import { reportOf, type SimulateReport } from './report.js';

/** What `simulate` plays. With `with` or `withGame`, each seed is played under both variants. */
export interface SimulateOptions<T extends GameTypes = GameTypes> extends Variant {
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
  /** Events to count, each as `TYPE`, or as `TYPE.FIELD` for each value of that field. */
  readonly count?: readonly string[] | undefined;
  /** Called with each game in order. With `keep`, each has its record. */
  readonly onGame?: ((game: SimulatedGame) => void) | undefined;
  readonly keep?: boolean | undefined;
}

const OPTIONS: KeysOf<SimulateOptions> = {
  setup: true,
  games: true,
  seed: true,
  bots: true,
  rotate: true,
  maxSteps: true,
  count: true,
  onGame: true,
  keep: true,
  with: true,
  withGame: true,
};

/** How many games `simulate` plays, and how long each may be, unless told otherwise. */
export const SIMULATE_DEFAULTS = { games: 10_000, maxSteps: 100_000 } as const;

/** The game as it is, and then its variant if there is one. Throws if either is not valid. */
export function scenariosOf(game: Game, input: unknown, variant: Variant = {}): Scenario[] {
  const setup = storableSetup(game, input);
  if (!variant.with && !variant.withGame) return [{ game, setup }];
  const other = applyVariant(game, input, variant);
  if (other.game.seats(other.setup).length !== game.seats(setup).length) {
    refuseInput('the variant has another number of seats, so the two cannot be paired. Simulate each by itself.');
  }
  return [{ game, setup }, other];
}

/** Plays many games with bots, on the caller's thread. It throws if the setup, the variant or a bot's name is not valid. */
export function simulate<T extends GameTypes>(game: Game<T>, options?: NoInfer<SimulateOptions<T>>): SimulateReport;
export function simulate(game: Game, options: SimulateOptions = {}): SimulateReport {
  assertCall(game, options, OPTIONS);
  const {
    games = SIMULATE_DEFAULTS.games,
    maxSteps = SIMULATE_DEFAULTS.maxSteps,
    seed = '0',
    rotate = false,
    onGame,
  } = options;
  if (!Number.isSafeInteger(games) || games < 1) refuseInput('games must be a whole number from 1 up.');
  const scenarios = scenariosOf(game, options.setup, options);
  const counted = parseCounted(
    options.count ?? [],
    scenarios.map((scenario) => scenario.game),
  );
  const plan = { seed, rotate, maxSteps, counted, list: onGame && (options.keep ? 'records' : 'results') } as const;
  const sums = emptySums(scenarios, plan);
  const playBatch = batchPlayer(scenarios, (options.bots ?? {}) as Seating, plan);
  for (const range of rangesOf(games)) {
    const batch = playBatch(range);
    addBatch(sums, batch);
    for (const listed of batch.listed) onGame?.(listed);
  }
  return reportOf(scenarios, sums, plan);
}
