import type { Game, GameTypes, InputOf } from '../../contract/game.js';
import { assertGame } from '../../contract/validate-game.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { everyTime } from '../../laws/law-checker.js';
import { brokenLaw, COMPARING_LAWS, lawOf, LAWS } from '../../laws/laws.js';
import { refuse, refuseInput, unwrap } from '../../problem/problem-error.js';
import { type Seating, unknownSeatIn } from '../../session/bots.js';
import { type FailedGame, type Failure, failureOf, inOrderOfLaws } from '../failure.js';
import { CHECK_DEFAULTS, run, type RunPlan } from './one-run.js';
import { randomPlayer } from './players.js';
import { sampleSetup, setupsOf } from './random-setups.js';
import { RunPlanner } from './run-planner.js';
import { Shrinker } from './shrinker.js';

/** What `check` plays. */
export interface CheckOptions<T extends GameTypes = GameTypes> {
  /** The one setup to play. Default: random ones from the game's `setups`, or else its default setup. */
  readonly setup?: InputOf<T> | undefined;
  /** Default: 400. */
  readonly runs?: number | undefined;
  /** The same seed gives the same report. Default: `'0'`. */
  readonly seed?: string | undefined;
  /** The longest that a run may be; most are shorter. Default: 1,000. */
  readonly maxSteps?: number | undefined;
  /** Bots to test by seat, as names or functions. They are asked in half of the runs. Default: the game's own, in a few. */
  readonly bots?: Seating<T> | undefined;
  /** Stop at the first broken law. */
  readonly bail?: boolean | undefined;
  /** Called before each run, with the number of runs that are done. */
  readonly onProgress?: ((runs: number) => void) | undefined;
}

/** What `check` found. */
export interface CheckReport {
  readonly ok: boolean;
  /** For each law that was broken, the shortest game found. `foundAt` is its length before it was shrunk. */
  readonly failures: readonly (Failure & { readonly foundAt: number })[];
  /** The types in `evolve` that no run emitted: the rules behind them went untested. */
  readonly neverEmitted: readonly string[];
  readonly runs: number;
  /** The steps of all runs together, without those of shrinking. */
  readonly steps: number;
  readonly seed: string;
}

/** A failure that does not show again is chance from outside the game, whatever law it first broke. */
function blamed(game: Game, found: FailedGame, plan: RunPlan): FailedGame {
  const comparative = [...COMPARING_LAWS, LAWS.saving].filter((law) => law !== LAWS.deterministic);
  const shrinker = new Shrinker(game, found, plan);
  if (!comparative.includes(lawOf(found.problem)) || everyTime(() => shrinker.repeats())) return found;
  return {
    ...found,
    problem: brokenLaw(LAWS.deterministic, found.problem.step!, 'the same game, played again, went otherwise.'),
  };
}

/**
 * Property-tests a game: plays random games under the laws, and shrinks each game that breaks one. Saving, bots and
 * what shows the game are tried in some of the runs.
 * It throws if the setup, or a bot's name or seat, is not valid.
 */
export function check<T extends GameTypes>(game: Game<T>, options?: NoInfer<CheckOptions<T>>): CheckReport;
export function check(game: Game, options: CheckOptions = {}): CheckReport {
  const { runs = CHECK_DEFAULTS.runs, maxSteps = CHECK_DEFAULTS.maxSteps, seed = '0' } = options;
  assertGame(game);
  if (!Number.isSafeInteger(runs) || runs < 1) refuseInput('runs must be a whole number from 1 up.');
  const setups = options.setup === undefined ? setupsOf(game) : undefined;
  const failures = new Map<string, CheckReport['failures'][number]>();
  const neverEmitted = new Set(Object.keys(game.evolve));
  const planner = new RunPlanner(game, maxSteps, options.bots);
  let steps = 0;
  let mostSeats = 0;

  /** The game that breaks a law not yet reported, if this run has one. */
  function playOnce(setup: unknown, plan: RunPlan): FailedGame | undefined {
    const played = run(game, setup, randomPlayer(game, plan.seed), plan);
    steps += played.steps.length;
    const seats = played.problem?.step === 0 ? [] : game.seats(setup);
    const problem = planner.noteSeats(seats);
    mostSeats = Math.max(mostSeats, seats.length);
    if (problem) failures.set(LAWS.legalBots, { ...failureOf(game, { setup, steps: [], problem }), foundAt: 0 });
    const all = played.problem && played.last?.step ? [...played.steps, played.last.step] : played.steps;
    for (const { events } of all) for (const { type } of events) neverEmitted.delete(type);
    if (!played.problem || failures.has(lawOf(played.problem)!)) return undefined;
    const failed = blamed(game, played, plan);
    return failures.has(lawOf(failed.problem)!) ? undefined : failed;
  }

  let index = 0;
  for (; index < runs && !(options.bail && failures.size > 0) && !failures.has(LAWS.returns); index++) {
    options.onProgress?.(index);
    const plan = planner.plan(`${seed}/${index}`, index);
    const setup = setups ? sampleSetup(game, setups, plan.seed) : unwrap(storableSetup(game, options.setup));
    const found = playOnce(setup, plan);
    if (!found) continue;

    const shrinker = new Shrinker(game, found, plan);
    // Trying variations on a game that stalls would only stall again.
    if (lawOf(found.problem) !== LAWS.returns) shrinker.shrink(setups);
    failures.set(lawOf(found.problem)!, { ...failureOf(game, shrinker.best), foundAt: found.problem.step! });
    const { stalled } = shrinker;
    if (stalled) failures.set(LAWS.returns, { ...failureOf(game, stalled), foundAt: stalled.problem.step! });
  }
  // Random setups differ in their seats, so only now is it known that a bot has had none.
  const seatless = failures.size === 0 && unknownSeatIn(options.bots, mostSeats);
  if (seatless) refuse(seatless);

  return {
    ok: failures.size === 0,
    failures: inOrderOfLaws([...failures.values()]),
    neverEmitted: [...neverEmitted],
    runs: index,
    steps,
    seed,
  };
}
