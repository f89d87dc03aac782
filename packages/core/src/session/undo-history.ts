/** Which decisions of a game in progress may be taken back. */
import { left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import { whyFinal } from '../engine/final-steps.js';
import type { Match, StepResult } from '../engine/match.js';
import type { OrProblem } from '../problem/problem.js';

/** The game just before a seat's decision. */
export interface UndoPoint {
  readonly seat: number;
  readonly match: Match;
  /** The record's chain then. */
  readonly chain: number;
}

/** The last decisions that may be undone, one after another. */
export interface UndoHistory {
  readonly points: readonly UndoPoint[];
  /** Why the decision before those may not be. */
  readonly beyond: string;
  /** How many decisions have been undone in this game. */
  readonly undos: number;
}

const MOST_POINTS = 50;

export const NO_HISTORY: UndoHistory = { points: [], beyond: 'nobody has decided anything yet.', undos: 0 };

/** The history where the rules change. */
export const afterNewVersion = ({ undos }: UndoHistory): UndoHistory => ({
  points: [],
  beyond: 'the rules have changed since the last decision.',
  undos,
});

/** The history after one more step. `chain` is the record's before it. */
export function afterStep(
  game: Game,
  history: UndoHistory,
  before: Match,
  taken: StepResult,
  chain: number,
): UndoHistory {
  const { step } = taken;
  const { points, undos } = history;
  if (step.newVersion !== undefined) return afterNewVersion(history);
  if (step.seat === undefined && points.length === 0) return history;
  const beyond = whyFinal(game, before, taken);
  if (beyond) return { points: [], beyond, undos };
  if (step.seat === undefined) return history;
  const point = { seat: step.seat, match: before, chain };
  if (points.length < MOST_POINTS) return { ...history, points: [...points, point] };
  return {
    points: [...points.slice(1), point],
    beyond: `only the last ${MOST_POINTS} decisions are kept for that.`,
    undos,
  };
}

/** The point that this seat's undo would go back to. */
export function undoPointOf({ points, beyond }: UndoHistory, seat: number): OrProblem<UndoPoint> {
  const point = points.at(-1);
  if (point?.seat === seat) return right(point);
  return left({ kind: 'cannotUndo', seat, cause: point ? `the last decision is that of seat ${point.seat}.` : beyond });
}
