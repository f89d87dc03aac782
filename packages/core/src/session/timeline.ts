import { isLeft } from 'fp-ts/lib/Either.js';
import { ImmerRunner, type Match, type StepResult } from '../engine/match.js';
import { unwrap } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import type { OpenRecord } from './open-record.js';
import { playDecisions, type ReadLimits } from './recorded-moves.js';
import { replayStrict } from './replay-strict.js';

/** A game after one of its steps. At step 0 there is only the match. */
export type Moment = (StepResult & { readonly before: Match }) | { readonly match: Match; readonly step?: undefined };

const STEPS_BETWEEN_SNAPSHOTS = 128;

/** A record that can be visited at any step, at a cost that does not depend on which. Its snapshots live in memory only. */
export class Timeline {
  /** The number of steps that can be visited. */
  readonly length: number = 0;
  /** What is wrong with the record at its last step, or just after it. */
  readonly problem: Problem | undefined;
  readonly #opened: OpenRecord;
  readonly #snapshots: { readonly match: Match; readonly decisions: number }[];
  /** The moments after the snapshot that was last used. */
  #stretch: { readonly index: number; readonly moments: readonly Moment[] } | undefined;

  constructor(opened: OpenRecord, { maxSteps }: ReadLimits = {}) {
    this.#opened = opened;
    this.#snapshots = [{ match: opened.start, decisions: 0 }];
    const runner = new ImmerRunner(opened.game, opened.start);
    let decisions = 0;
    for (const taken of replayStrict(opened, runner, { maxSteps })) {
      if (isLeft(taken)) this.problem = taken.left;
      else {
        this.length = taken.right.step;
        if (taken.right.seat !== undefined) decisions++;
        if (this.length % STEPS_BETWEEN_SNAPSHOTS === 0) this.#snapshots.push({ match: runner.position, decisions });
      }
    }
  }

  /** The game after this step, from 0 to `length`. */
  at(step: number): Moment {
    if (step === 0) return { match: this.#opened.start };
    const index = Math.floor((step - 1) / STEPS_BETWEEN_SNAPSHOTS);
    if (this.#stretch?.index !== index) this.#stretch = { index, moments: this.#playFrom(index) };
    return this.#stretch.moments[(step - 1) % STEPS_BETWEEN_SNAPSHOTS]!;
  }

  #playFrom(index: number): Moment[] {
    const { game, record } = this.#opened;
    const { match, decisions: from } = this.#snapshots[index]!;
    const runner = new ImmerRunner(game, match);
    const decisions = record.decisions.slice(from, from + STEPS_BETWEEN_SNAPSHOTS);
    const to = Math.min(this.length, match.step + STEPS_BETWEEN_SNAPSHOTS);
    const moments: Moment[] = [];
    for (const taken of playDecisions(runner, { decisions, checked: to }, { to })) {
      moments.push({ before: moments.at(-1)?.match ?? match, step: unwrap(taken), match: runner.position });
    }
    return moments;
  }
}
