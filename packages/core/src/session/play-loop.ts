import { type Either, isLeft, left } from 'fp-ts/lib/Either.js';
import type { DecisionOf, GameTypes } from '../contract/game.js';
import type { Step } from '../engine/rules.js';
import type { Runner } from '../engine/runner.js';
import type { Problem } from '../problem/problem.js';
import type { ParsedRecord } from '../record/parse-record.js';

/** How far a game goes with nobody to stop it, unless told otherwise. */
export const MAX_STEPS = 2_000_000;

/** How far a reader goes. */
export interface ReadLimits {
  /** The step to stop at. Default: the record's end. */
  readonly to?: number | undefined;
  /** How many steps it may take past the last one that the record speaks of. Default: 2,000,000. */
  readonly maxSteps?: number | undefined;
}

/** Steps in order. A problem, if there is one, comes last. */
export type Steps<Item> = Generator<Either<Problem, Item>, void, undefined>;

/**
 * Plays a record's decisions in order, whatever their step numbers, and checks no digest.
 * It stops at step `to`, at the end of the game, or at a choice that no decision is left for.
 */
export function* follow<T extends GameTypes>(
  runner: Runner<T>,
  { decisions, checked }: Pick<ParsedRecord, 'decisions' | 'checked'>,
  { to = Infinity, maxSteps = MAX_STEPS }: ReadLimits,
): Steps<Step<T>> {
  let used = 0;
  let lastRecordedStep = checked;
  for (;;) {
    const { step, next } = runner.position();
    if (step >= to || next.kind === 'over') return;
    let move;
    if (next.kind === 'choice') {
      const recorded = decisions[used++];
      if (!recorded) return;
      move = { seat: recorded.seat ?? next.seat, decision: recorded.decision as DecisionOf<T> };
      lastRecordedStep = Math.max(checked, step + 1);
    } else if (step - lastRecordedStep >= maxSteps) {
      return yield left({ kind: 'tooManySteps', maxSteps });
    }
    const taken = runner.take(move);
    if (isLeft(taken)) return yield move ? left({ ...taken.left, line: decisions[used - 1]!.line }) : taken;
    yield taken;
  }
}
