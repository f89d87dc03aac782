/** A game's `invariants` and `properties`, as laws. */
import type { Change, Game } from '../contract/game.js';
import { gameOf, type Match } from '../engine/match.js';
import { refuseUpgrade } from '../engine/new-versions.js';
import type { Transition } from '../engine/step.js';
import { quote } from '../problem/format-problem.js';
import { callAtStep } from '../problem/problem-error.js';
import { brokenAtStart, type Fault, type Law } from './law.js';

function faultOfOwn(law: string, what: string, step: number, holds: () => unknown): Fault {
  try {
    const given = holds();
    return given === true ? undefined : `this ${what} gave ${quote(given)}.`;
  } catch (error) {
    return { kind: 'brokeLaw', law, step, cause: `this ${what} threw ${String(error)}`, error };
  }
}

/** The laws of a game's states. */
export function invariantsOf({ invariants = {} }: Game): Law[] {
  return Object.entries(invariants).map(([name, holds]) => ({
    name,
    scope: 'state',
    level: 'search',
    ask: ({ state, setup, step }: Match) => faultOfOwn(name, 'invariant', step, () => holds(state, setup)),
  }));
}

/** The law that this holds of every step. */
export function propertyLaw(name: string, holds: (change: Change, setup: unknown) => unknown): Law & { scope: 'step' } {
  function ask({ before, step, drawn, after }: Transition): Fault {
    const { seat, decision, events } = step;
    const change = { before: before.state, seat, decision, draws: drawn, events, after: after.state };
    return faultOfOwn(name, 'property', step.step, () => holds(change, after.setup));
  }
  return { name, scope: 'step', level: 'search', ask };
}

/** The laws of a game's steps. */
export function propertiesOf({ properties = {} }: Game): Law[] {
  return Object.entries(properties).map(([name, holds]) => propertyLaw(name, holds));
}

/** Refuses a match that has just been upgraded, if it breaks an invariant of its new rules. */
export function assertUpgraded(match: Match): void {
  const fault = brokenAtStart(invariantsOf(gameOf(match)), match);
  if (fault) callAtStep(match.step, () => refuseUpgrade(gameOf(match), fault));
}
