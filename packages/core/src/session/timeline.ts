import { isLeft } from 'fp-ts/lib/Either.js';
import type { Step } from '../engine/runner.js';
import { unwrap } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { type Changing, type InPlay, RecordRunner } from './new-versions.js';
import { type OpenRecord, runnerOf } from './open-record.js';
import { playDecisions, type ReadLimits } from './recorded-moves.js';
import { replayStrict } from './replay-strict.js';

/** A game after one of its steps. At step 0 there is only the match. */
export type Moment = InPlay & ({ readonly step: Step; readonly before: InPlay } | { readonly step?: undefined });

const STEPS_BETWEEN_SNAPSHOTS = 128;

/** A record that can be visited at any step, at a cost that does not depend on which. Its snapshots live in memory only. */
export class Timeline {
  /** The number of steps that can be visited. */
  readonly length: number = 0;
  /** What is wrong with the record at its last step, or just after it. */
  readonly problem: Problem | undefined;
  readonly #opened: OpenRecord;
  readonly #snapshots: { readonly from: Changing; readonly decisions: number }[];
  /** The moments after the snapshot that was last used. */
  #stretch: { readonly index: number; readonly moments: readonly Moment[] } | undefined;

  constructor(opened: OpenRecord, { maxSteps }: ReadLimits = {}) {
    this.#opened = opened;
    const runner = runnerOf(opened);
    this.#snapshots = [{ from: runner.now, decisions: 0 }];
    let decisions = 0;
    for (const taken of replayStrict(opened, runner, { maxSteps })) {
      if (isLeft(taken)) this.problem = taken.left;
      else {
        this.length = taken.right.step;
        if (taken.right.seat !== undefined) decisions++;
        if (this.length % STEPS_BETWEEN_SNAPSHOTS === 0) this.#snapshots.push({ from: runner.now, decisions });
      }
    }
  }

  /** The game after this step, from 0 to `length`. */
  at(step: number): Moment {
    if (step === 0) return { game: this.#opened.game, match: this.#opened.start };
    const index = Math.floor((step - 1) / STEPS_BETWEEN_SNAPSHOTS);
    if (this.#stretch?.index !== index) this.#stretch = { index, moments: this.#playFrom(index) };
    return this.#stretch.moments[(step - 1) % STEPS_BETWEEN_SNAPSHOTS]!;
  }

  #playFrom(index: number): Moment[] {
    const { from, decisions: used } = this.#snapshots[index]!;
    const runner = new RecordRunner(from);
    const decisions = this.#opened.record.decisions.slice(used, used + STEPS_BETWEEN_SNAPSHOTS);
    const to = Math.min(this.length, from.match.step + STEPS_BETWEEN_SNAPSHOTS);
    const moments: Moment[] = [];
    let before = from;
    for (const taken of playDecisions(runner, { decisions, checked: to }, { to })) {
      moments.push({ ...runner.now, step: unwrap(taken), before });
      before = runner.now;
    }
    return moments;
  }
}
