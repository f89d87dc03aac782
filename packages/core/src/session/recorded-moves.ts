/** A record's decisions as the source of a game's moves. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Next } from '../contract/choice.js';
import { type Move, seatToMove } from '../engine/choices.js';
import type { Position, Runner, Step } from '../engine/runner.js';
import type { DecisionLine } from '../record/line-kinds.js';
import type { ParsedRecord } from '../record/parse-record.js';
import { type MoveSource, playLoop, type Steps, type StopRule } from './play-loop.js';

/** How far a game goes with nobody to stop it, unless told otherwise. */
export const MAX_STEPS = 2_000_000;

/** How far a reader goes. */
export interface ReadLimits {
  /** The step to stop at. Default: the record's end. */
  readonly to?: number | undefined;
  /** How many steps it may take past the last one that the record speaks of. Default: 2,000,000. */
  readonly maxSteps?: number | undefined;
}

/** The move on a line. One that names no seat is for the first seat that is asked. */
export function moveOfLine(next: Next, { seat, decision }: DecisionLine): Move {
  return { seat: seat ?? seatToMove(next)!, decision };
}

/** Plays the decisions in order, whatever their step numbers, until none is left. It checks no digest. */
export function* playDecisions(
  runner: Runner,
  { decisions, checked }: Pick<ParsedRecord, 'decisions' | 'checked'>,
  { to = Infinity, maxSteps = MAX_STEPS }: ReadLimits,
): Steps<Step> {
  let [used, decidedAt] = [0, 0];
  const moves: MoveSource<Position> = ({ next, step }) => {
    decidedAt = step + 1;
    return used < decisions.length ? right(moveOfLine(next, decisions[used++]!)) : undefined;
  };
  const stops: StopRule = ({ next, step }) =>
    step >= to ||
    (next.kind === 'auto' && step - Math.max(checked, decidedAt) >= maxSteps && { kind: 'tooManySteps', maxSteps });
  for (const taken of playLoop(runner, moves, stops))
    yield isLeft(taken) && taken.left.step === decidedAt
      ? left({ ...taken.left, line: decisions[used - 1]!.line })
      : taken;
}
