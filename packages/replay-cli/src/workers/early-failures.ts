import { count } from '#core/games';
import type { FoundFailure } from '#core/tools/check';
import type { FailureNews } from './check-explore-jobs.js';

/** A failure that is reported whole sooner than this needs no word before. */
const PATIENCE_MS = 2000;

/** The failures that threads have found in parts that are not yet added up. */
export class EarlyFailures {
  /** By law. */
  readonly #shortest = new Map<string, FoundFailure>();
  readonly #toTellAt = new Map<string, number>();
  /** By thread. */
  readonly #shrinking = new Map<number, FoundFailure>();

  add({ thread, failure, isShrinking }: FailureNews): void {
    const { law, steps } = failure;
    const before = this.#shortest.get(law);
    if (!before) this.#toTellAt.set(law, performance.now() + PATIENCE_MS);
    if (!before || steps <= before.steps) this.#shortest.set(law, failure);
    if (isShrinking) this.#shrinking.set(thread, failure);
    else this.#shrinking.delete(thread);
  }

  /** For each law, the shortest game so far. */
  get shortest(): FoundFailure[] {
    return [...this.#shortest.values()];
  }

  /** The failures that the user has waited for long enough. Each is given once. */
  takeDue(): FoundFailure[] {
    const due = this.shortest.filter(({ law }) => this.#toTellAt.get(law)! <= performance.now());
    for (const { law } of due) this.#toTellAt.set(law, Infinity);
    return due;
  }

  /** For the progress line. `reported` are the laws of the parts that are added up. */
  note(reported: readonly string[]): string {
    const broken = `${count(new Set([...reported, ...this.#shortest.keys()]).size, 'law')} broken`;
    const [game] = this.#shrinking.values();
    return game ? `${broken}; shrinking, now ${count(game.steps, 'step')}` : broken;
  }
}
