/** Plays a record's decisions in a game where they may not fit: under other rules, or on another setup. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Outcome } from '../contract/choice.js';
import type { Mend } from '../contract/game.js';
import { acceptMove, choiceOf, type Move, outcomeOf } from '../engine/choices.js';
import type { Position, Runner, Step } from '../engine/runner.js';
import { badNext } from '../laws/laws.js';
import { catchProblem } from '../problem/problem-error.js';
import { badInput, type OrProblem } from '../problem/problem.js';
import type { DecisionLine } from '../record/line-kinds.js';
import type { ParsedRecord } from '../record/parse-record.js';
import { type MoveSource, playLoop, type Steps, type StopRule } from './play-loop.js';
import { MAX_STEPS, moveOfLine, type ReadLimits } from './recorded-moves.js';

/** A decision to play. One that `rewrite` has made may stand on no line. `from` is the version that it was made under. */
export type Recorded = DecisionLine & { readonly line?: number | undefined; readonly from?: number };

/** What to do when a decision does not fit, and how far to go. */
export interface LenientOptions<At extends Position = Position> extends Pick<ReadLimits, 'maxSteps'> {
  /** Whether the recorded game reached its end. If it did not, this one stops where that one did. */
  readonly finished: boolean;
  /** Played in place of the record's own. */
  readonly decisions?: readonly Recorded[] | undefined;
  readonly mend?: ((recorded: Recorded | undefined, position: At) => Mend) | undefined;
  /** Makes every move from the first decision that does not fit. */
  readonly takeOver?: MoveSource<At> | undefined;
}

/** A step, and the line of the record that decided it. */
export interface ReplayedStep {
  readonly step: Step;
  readonly recorded?: Recorded | undefined;
}

const MOST_INSERTS = 1000;

/** The outcome in a record's last checkpoint. */
export function recordedOutcome({ checkpoints }: ParsedRecord): Outcome | undefined {
  const outcome = checkpoints.at(-1)?.outcome;
  return outcome && outcomeOf({ ...outcome, kind: 'over' });
}

/** The decisions are used in order, whatever their step numbers. If the game gets stuck, the last item says why. */
export function* replayLenient<At extends Position>(
  runner: Runner<At>,
  record: ParsedRecord,
  options: LenientOptions<NoInfer<At>>,
): Steps<ReplayedStep> {
  const { checked, end = Infinity } = record;
  const { finished, decisions = record.decisions, mend, takeOver, maxSteps = MAX_STEPS } = options;
  let [used, inserts, lastRecordedStep] = [0, 0, checked];
  let takenOver = false;
  let recorded: ReplayedStep['recorded'];

  const moves: MoveSource<At> = (position) => {
    const step = position.step + 1;
    while (!takenOver && (finished || used < decisions.length)) {
      const line = decisions[used];
      const fitted = line
        ? catchProblem(() => acceptMove(position, moveOfLine(position.next, line))!)
        : left(badInput('the recorded decisions have run out.'));
      if (!isLeft(fitted)) return inPlaceOfLine(fitted.right, step);
      const mended = mend?.(line, position);
      const seat = choiceOf(position.next, line?.seat)?.seat;
      if (mended === undefined && takeOver) takenOver = true;
      else if (mended === undefined || (mended === 'drop' && !line))
        return left({ ...fitted.left, step, line: line?.line });
      else if (mended === 'drop') used++;
      else if (line && 'replace' in mended)
        return inPlaceOfLine(moveOfLine(position.next, { seat, decision: mended.replace }), step);
      else if (++inserts > MOST_INSERTS)
        return left(badInput(`"mend" has inserted ${MOST_INSERTS} decisions in a row.`, { step }));
      else
        return right(
          moveOfLine(position.next, { seat, decision: 'insert' in mended ? mended.insert : mended.replace }),
        );
    }
    const goesOn = finished || position.step < Math.max(checked, decisions.at(-1)?.step ?? decisions.length);
    return takenOver && goesOn ? takeOver!(position) : undefined;
  };

  function inPlaceOfLine(move: Move, step: number): OrProblem<Move> {
    [recorded, inserts, lastRecordedStep] = [decisions[used++], 0, Math.max(checked, step)];
    return right(move);
  }

  const stops: StopRule = ({ step }) =>
    (!finished && step >= end && (used >= decisions.length || takenOver)) ||
    (step - lastRecordedStep >= maxSteps && { kind: 'tooManySteps', maxSteps });

  for (const taken of playLoop(runner, moves, stops)) {
    if (!isLeft(taken)) yield right({ step: taken.right, recorded });
    else if (
      taken.left.kind !== 'outOfDraws' ||
      finished ||
      used < decisions.length ||
      runner.position.next.kind !== 'auto'
    )
      return yield taken;
    recorded = undefined;
  }
  const stuck = badNext(runner.position);
  if (stuck) yield left(stuck);
}
