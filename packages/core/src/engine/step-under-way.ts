/** For the law "Every rule returns". A call that is stopped from outside throws nothing, so the tools leave a note of where they are. */
import type { StepInput } from './step.js';

/** A game up to the step that is being taken. */
export interface StepUnderWay {
  readonly setup: unknown;
  /** Its number, or 0 while the game starts. */
  readonly step: number;
  /** The steps before it, and then its own move and its draws so far, unless a seat is still deciding. */
  readonly script: readonly StepInput[];
  /** Set if the draws come from a seed. Those of the step itself are then not in the script. */
  readonly seed?: string | undefined;
}

let describe: (() => StepUnderWay) | undefined;

/** Says how to find the step under way from now on, or that none is known. */
export function noteStepUnderWay(how: (() => StepUnderWay) | undefined): void {
  describe = how;
}

/** The step under way, if it is known. */
export function stepUnderWay(): StepUnderWay | undefined {
  return describe?.();
}
