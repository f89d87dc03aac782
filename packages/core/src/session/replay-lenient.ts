/** Plays a record's decisions in a game where they may not fit: under other rules, or on another setup. */
import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Choice, Outcome } from '../contract/choice.js';
import type { DecisionOf, GameTypes, Mend } from '../contract/game.js';
import { acceptMove, type Move, outcomeOf, problemAt, type Step } from '../engine/rules.js';
import type { Runner } from '../engine/runner.js';
import { badInput, type Problem } from '../problem/problem.js';
import type { DecisionLine } from '../record/line-kinds.js';
import type { OnLine, ParsedRecord } from '../record/parse-record.js';
import { MAX_STEPS, type Steps } from './play-loop.js';

/** What to do when a decision does not fit, and how far to go. */
export interface LenientOptions<T extends GameTypes> {
  /** Whether the recorded game reached its end. If it did not, this one stops where that one did. */
  readonly finished: boolean;
  readonly mend?: ((recorded: DecisionLine | undefined, choice: Choice<T['decision']>) => Mend<T>) | undefined;
  /** Makes every move from the first decision that does not fit. */
  readonly takeOver?: (() => Either<Problem, Move<T>>) | undefined;
  /** How many steps it may take past the last recorded decision. */
  readonly maxSteps?: number | undefined;
}

/** A step, and the line of the record that decided it. */
export interface ReplayedStep<T extends GameTypes> {
  readonly step: Step<T>;
  readonly recorded?: OnLine<DecisionLine> | undefined;
}

const MOST_INSERTS = 1000;

/** The outcome in a record's last checkpoint. */
export function recordedOutcome({ checkpoints }: ParsedRecord): Outcome | undefined {
  const outcome = checkpoints.at(-1)?.outcome;
  return outcome && outcomeOf({ ...outcome, kind: 'over' });
}

/** The decisions are used in order, whatever their step numbers. If the game gets stuck, the last item says why. */
export function* replayLenient<T extends GameTypes>(
  runner: Runner<T>,
  record: ParsedRecord,
  options: LenientOptions<T>,
): Steps<ReplayedStep<T>> {
  const { finished, mend, takeOver, maxSteps = MAX_STEPS } = options;
  const { decisions, checked, end = Infinity } = record;
  let [used, inserts, lastRecordedStep] = [0, 0, checked];
  let takenOver = false;

  /** The move for a choice, and its line. Nothing, if an unfinished game has no more. */
  function choose(
    choice: Choice<T['decision']>,
  ): Either<Problem, { move: Move<T>; recorded?: OnLine<DecisionLine> | undefined }> | undefined {
    const position = runner.position();
    const step = position.step + 1;
    while (!takenOver) {
      const recorded = decisions[used];
      if (!recorded && !finished) return undefined;
      let misfit = badInput('the recorded decisions have run out.', { step });
      try {
        const move =
          recorded &&
          acceptMove(position, { seat: recorded.seat ?? choice.seat, decision: recorded.decision as DecisionOf<T> });
        if (move) return right({ move, recorded: decisions[used++] });
      } catch (error) {
        misfit = { ...problemAt(step, error), line: recorded?.line };
      }
      const mended = mend?.(recorded, choice);
      if (mended === undefined && takeOver) takenOver = true;
      else if (mended === undefined || (mended === 'drop' && !recorded)) return left(misfit);
      else if (mended === 'drop') used++;
      else if ('replace' in mended)
        return right({ move: { seat: choice.seat, decision: mended.replace }, recorded: decisions[used++] });
      else return right({ move: { seat: choice.seat, decision: mended.insert } });
    }
    const move =
      finished || position.step < Math.max(checked, decisions.at(-1)?.step ?? decisions.length)
        ? takeOver!()
        : undefined;
    return move && (isLeft(move) ? move : right({ move: move.right }));
  }

  for (;;) {
    const { step, next } = runner.position();
    if (next.kind === 'over' || (!finished && step >= end && (used >= decisions.length || takenOver))) return;
    if (step - lastRecordedStep >= maxSteps) return yield left({ kind: 'tooManySteps', maxSteps });
    const chosen = next.kind === 'choice' ? choose(next) : right(undefined);
    if (!chosen) return;
    if (isLeft(chosen)) return yield chosen;
    const { move, recorded } = chosen.right ?? {};
    if (recorded) [inserts, lastRecordedStep] = [0, Math.max(checked, step + 1)];
    else if (move && !takenOver && ++inserts > MOST_INSERTS) {
      return yield left(badInput(`"mend" has inserted ${MOST_INSERTS} decisions in a row.`, { step: step + 1 }));
    }
    const taken = runner.take(move);
    if (!isLeft(taken)) yield right({ step: taken.right, recorded });
    else if (taken.left.kind === 'outOfDraws' && !finished && used >= decisions.length && !move) return;
    else return yield taken;
  }
}
