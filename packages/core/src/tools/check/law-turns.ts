import type { Step } from '../../engine/step.js';
import type { Law } from '../../laws/law.js';
import { kindsOf } from './kinds.js';

/** A law that is asked of one step in N is also asked of the first `EARLY / N` steps of each kind. */
const EARLY = 60;

/** Says when it is the turn of the slow laws. Each kind of step is counted by itself, so the rare ones are never passed over. */
export class LawTurns {
  readonly #counts = new Map<string, number>();

  /** Counts a step, and gives how many of its kind there were before. */
  count(step: Step): number {
    const kind = kindsOf(step).join();
    const count = this.#counts.get(kind) ?? 0;
    this.#counts.set(kind, count + 1);
    return count;
  }

  /** Counts a step, and gives the laws that are to be asked of it. */
  lawsFor(laws: readonly Law[], step: Step): Law[] {
    const count = this.count(step);
    return laws.filter(({ oneStepIn = 1 }) => count % oneStepIn === 0 || count * oneStepIn < EARLY);
  }
}
