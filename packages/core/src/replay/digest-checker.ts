import type { Outcome } from '../contract/choice.js';
import { outcomeOf } from '../engine/choices.js';
import type { Match } from '../engine/match.js';
import type { Transition } from '../engine/step.js';
import { sameJson } from '../json/json.js';
import { badInput, type Problem } from '../problem/problem.js';
import { DIGEST_LENGTH, digestHeader, digestState, digestStep, formatChain } from '../record/digest.js';
import type { ParsedRecord } from '../record/parse-record.js';
import type { OpenRecord } from './open-record.js';

/** The problem of a step that no longer plays as recorded. */
export function diverged(step: number, because?: Problem): Problem {
  return because ? { kind: 'diverged', step, because, line: because.line } : { kind: 'diverged', step };
}

/** Compares a game, step by step, with what its record says of it. */
export class DigestChecker {
  /** Today's digest of each state that is not the one that was recorded, by the line of its checkpoint. */
  readonly newStateDigests: Map<number, string> = new Map();
  #stateMismatch: Problem | undefined;
  readonly #record: ParsedRecord;
  #chain: number;
  #decisionsSeen = 0;
  #checkpointsSeen = 0;
  /** The last step of the last checkpoint seen. */
  #through = 0;
  /** A checkpoint that differs though its steps do not. A later step that differs says more, so this waits. */
  #checkpointMismatch: Problem | undefined;

  constructor({ record, start }: OpenRecord) {
    this.#record = record;
    this.#chain = digestHeader(record.header);
    this.#passCheckpoints(0, start.state, outcomeOf(start.next));
  }

  /** How the next step differs from the record, if it does. */
  step({ step, after }: Transition): Problem | undefined {
    const recorded = this.#record.decisions[this.#decisionsSeen];
    const meantFor = recorded?.step;
    if (step.seat !== undefined) this.#decisionsSeen++;
    if (meantFor !== undefined && (step.seat === undefined ? meantFor <= step.step : meantFor !== step.step)) {
      const line = recorded!.line;
      return diverged(
        step.step,
        meantFor === step.step ? { kind: 'nobodyAsked', line } : { kind: 'wrongStep', meantFor, line },
      );
    }
    const checkpoint = this.#record.checkpoints[this.#checkpointsSeen];
    if (!checkpoint) return undefined;
    const { digest, chain } = digestStep(step, this.#chain);
    if (!checkpoint.digests.startsWith(digest, (step.step - 1 - this.#through) * DIGEST_LENGTH)) {
      return diverged(step.step);
    }
    this.#chain = chain;
    this.#passCheckpoints(step.step, after.state, step.outcome);
    return undefined;
  }

  /** What the record still speaks of, now that the game has gone as far as it can. */
  leftOver({ step, next }: Match): Problem | undefined {
    const line = this.#record.decisions[this.#decisionsSeen]?.line;
    if (step >= this.#record.checked && line === undefined) return undefined;
    if (next.kind === 'over') return diverged(step + 1, { kind: 'gameOver', line });
    if (next.kind === 'auto' && step < this.#record.checked) return diverged(step + 1, badInput('the draws run out.'));
    if (line === undefined) return diverged(step + 1, badInput('the record has no decision for it.'));
    return diverged(step + 1, badInput('the record ends before this decision.', { line }));
  }

  /** How the checkpoints seen so far differ, apart from their steps. */
  checkpointMismatch(): Problem | undefined {
    return this.#checkpointMismatch;
  }

  /** The first checkpoint seen so far whose state is not the one that was recorded. */
  stateMismatch(): Problem | undefined {
    return this.#stateMismatch;
  }

  #passCheckpoints(step: number, state: unknown, outcome: Outcome | undefined): void {
    const { checkpoints } = this.#record;
    let today: string | undefined;
    while (checkpoints[this.#checkpointsSeen]?.through === step) {
      const { chain, stateDigest, line, outcome: recorded } = checkpoints[this.#checkpointsSeen++]!;
      if (stateDigest !== undefined) {
        today ??= digestState(state).digest;
        if (today !== stateDigest) {
          this.newStateDigests.set(line, today);
          this.#stateMismatch ??= { kind: 'stateChanged', step };
        }
      }
      if (chain !== undefined && chain !== formatChain(this.#chain)) {
        const damaged = badInput('the chain of this checkpoint does not match its steps.', { line });
        this.#checkpointMismatch ??=
          this.#checkpointsSeen === 1 ? diverged(0) : diverged(Math.min(this.#through + 1, step), damaged);
      }
      if (!sameJson(outcome, recorded && outcomeOf({ ...recorded, kind: 'over' }))) {
        this.#checkpointMismatch ??= diverged(step, badInput('the checkpoint has another outcome.', { line }));
      }
      this.#through = step;
    }
  }
}
