import type { Match } from '../engine/match.js';
import { inputOf, StepError, type StepInput, takeStep, type Transition } from '../engine/step.js';
import { problemIn } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import type { ParsedRecord } from '../record/parse-record.js';
import type { OpenRecord } from './open-record.js';
import { moveOfLine, playDecisions, type ReadLimits } from './play-decisions.js';
import { replayChecked, replayPastDifference } from './replay-checked.js';

/** How far a timeline goes. With `pastDifference`, it goes on from a step that differs, while the decisions fit. */
interface TimelineOptions extends ReadLimits {
  readonly pastDifference?: boolean;
}

const STEPS_BETWEEN_SNAPSHOTS = 128;

/** A record that can be visited at any step, at a cost that does not depend on which. Its snapshots live in memory only. */
export class Timeline {
  /** The number of steps that can be visited. */
  length = 0;
  /** The first thing that is wrong with the record. */
  problem: Problem | undefined;
  /** Why no further step can be taken, if the record has one. */
  stop: Problem | undefined;
  readonly #record: ParsedRecord;
  readonly #snapshots: { readonly match: Match; readonly decisions: number }[];
  #decisions = 0;
  /** The steps after the snapshot that was last used. */
  #stretch: { readonly index: number; readonly transitions: readonly Transition[] } | undefined;

  constructor(opened: OpenRecord, { pastDifference, ...limits }: TimelineOptions = {}) {
    this.#record = opened.record;
    this.#snapshots = [{ match: opened.start, decisions: 0 }];
    const note = (problem: Problem): void => {
      this.problem ??= problem;
      if (problem.step === this.length + 1) this.stop ??= problem;
    };
    try {
      const steps = pastDifference ? replayPastDifference(opened, limits, note) : replayChecked(opened, limits);
      for (const { after, recorded } of steps) {
        this.length = after.step;
        this.stop = undefined;
        if (recorded) this.#decisions++;
        if (after.step % STEPS_BETWEEN_SNAPSHOTS === 0)
          this.#snapshots.push({ match: after, decisions: this.#decisions });
      }
    } catch (error) {
      note(problemIn(error));
    }
  }

  /** The match after this step, from 0 to `length`. */
  matchAt(step: number): Match {
    return this.transitionAt(step)?.after ?? this.#snapshots[0]!.match;
  }

  /** A step, from 1 to `length`. At step 0 there is none. */
  transitionAt(step: number): Transition | undefined {
    if (step === 0) return undefined;
    const index = Math.floor((step - 1) / STEPS_BETWEEN_SNAPSHOTS);
    if (this.#stretch?.index !== index) {
      const { match, decisions: used } = this.#snapshots[index]!;
      const decisions = this.#record.decisions.slice(used, used + STEPS_BETWEEN_SNAPSHOTS);
      const to = Math.min(this.length, match.step + STEPS_BETWEEN_SNAPSHOTS);
      const options = { decisions, to, finished: true, maxSteps: Infinity };
      this.#stretch = { index, transitions: [...playDecisions(match, this.#record, options)] };
    }
    return this.#stretch.transitions[(step - 1) % STEPS_BETWEEN_SNAPSHOTS];
  }

  /** The move of the step after the last, with the draws that it made before it failed. Nothing, if nobody moved. */
  failedStep(): StepInput | undefined {
    const match = this.matchAt(this.length);
    const line = this.#record.decisions[this.#decisions];
    if (match.next.kind === 'over' || (!line && match.next.kind !== 'auto')) return undefined;
    const move = match.next.kind === 'auto' ? undefined : moveOfLine(match.next, line!);
    // With no `stop` the step has not been tried, and may never return.
    if (!this.stop) return { move, draws: [] };
    try {
      return inputOf(takeStep(match, move).step);
    } catch (error) {
      return (error as StepError).input;
    }
  }
}
