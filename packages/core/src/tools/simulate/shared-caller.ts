/** All simulations of a game share one caller. While its rules only ever meet one `emit` and one `draw`, V8 makes them some percent quicker. */
import type { Game } from '../../contract/game.js';
import { RuleCaller } from '../../engine/rule-caller.js';
import type { SimulationPlan } from './lineup.js';

interface Shared {
  readonly caller: RuleCaller;
  /** The simulation that has used it last. */
  plan: SimulationPlan;
  isLent: boolean;
}

const SHARED = new WeakMap<Game, Shared>();

/** Lends the caller of these rules. A bot that runs a simulation of its own gets another. */
export function withSharedCaller<Result>(
  game: Game,
  plan: SimulationPlan,
  work: (caller: RuleCaller) => Result,
): Result {
  let shared = SHARED.get(game);
  if (!shared || shared.isLent) SHARED.set(game, (shared = { caller: new RuleCaller(game), plan, isLent: false }));
  // A program may change its rules between two simulations.
  if (shared.plan !== plan) shared.caller.handlers.forget();
  shared.plan = plan;
  shared.isLent = true;
  const result = work(shared.caller);
  shared.isLent = false;
  return result;
}
