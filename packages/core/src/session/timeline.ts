import { isLeft } from 'fp-ts/lib/Either.js';
import { takeStep } from '../engine/match.js';
import type { Trace } from '../engine/rule-caller.js';
import type { Step, StepInput } from '../engine/runner.js';
import { unwrap } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { type Changing, type InPlay, RecordRunner } from './new-versions.js';
import { type OpenRecord, runnerOf } from './open-record.js';
import { moveOfLine, playDecisions, type ReadLimits } from './recorded-moves.js';
import { replayStrict } from './replay-strict.js';

/** A game after one of its steps. At step 0 there is only the match. */
export type Moment = InPlay & ({ readonly step: Step; readonly before: InPlay } | { readonly step?: undefined });

/** How far a timeline goes. With `pastDifference`, it goes on from a step that differs, while the decisions fit. */
export interface TimelineOptions extends ReadLimits {
  readonly pastDifference?: boolean;
}

const STEPS_BETWEEN_SNAPSHOTS = 128;

/** A record that can be visited at any step, at a cost that does not depend on which. Its snapshots live in memory only. */
export class Timeline {
  /** The number of steps that can be visited. */
  readonly length: number = 0;
  /** The first thing that is wrong with the record. */
  readonly problem: Problem | undefined;
  /** Why no further step can be taken, if the record has one. */
  readonly stop: Problem | undefined;
  readonly #decisions: number = 0;
  readonly #opened: OpenRecord;
  readonly #snapshots: { readonly from: Changing; readonly decisions: number }[];
  /** The moments after the snapshot that was last used. */
  #stretch: { readonly index: number; readonly moments: readonly Moment[] } | undefined;

  constructor(opened: OpenRecord, { to, maxSteps, pastDifference }: TimelineOptions = {}) {
    this.#opened = opened;
    const runner = runnerOf(opened);
    this.#snapshots = [{ from: runner.now, decisions: 0 }];
    const { decisions, checked, end } = opened.record;
    const passes = [replayStrict(opened, runner, { to, maxSteps })];
    for (const steps of passes)
      for (const taken of steps) {
        if (isLeft(taken)) {
          const problem = taken.left;
          if (pastDifference && problem.kind === 'diverged' && !problem.because && problem.step <= this.length) {
            const rest = { decisions: decisions.slice(this.#decisions), checked };
            passes.push(playDecisions(runner, rest, { to: to ?? end, maxSteps }));
          }
          if (problem.step === this.length + 1) this.stop = problem;
          this.problem ??= problem;
          continue;
        }
        this.length = taken.right.step;
        if (taken.right.seat !== undefined) this.#decisions++;
        if (this.length % STEPS_BETWEEN_SNAPSHOTS === 0)
          this.#snapshots.push({ from: runner.now, decisions: this.#decisions });
      }
  }

  /** The move of the step after the last, with the draws that it made before it failed. Nothing, if nobody moved. */
  failedStep(): StepInput | undefined {
    const { game, match } = this.at(this.length);
    const line = this.#opened.record.decisions[this.#decisions];
    if (match.next.kind === 'over' || (!line && match.next.kind !== 'auto')) return undefined;
    const move = match.next.kind === 'auto' ? undefined : moveOfLine(match.next, line!);
    const trace: Trace = { drawn: [], events: [] };
    // With no `stop` the step has not been tried, and may never return.
    if (this.stop) takeStep(game, match, move, undefined, trace);
    return { move, draws: trace.drawn.map(({ value }) => value) };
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
