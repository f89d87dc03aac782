/** Which decisions of a game in progress may be taken back, and which topics have lasted since the last undo. */
import { whyFinal } from '../engine/final-steps.js';
import type { Match } from '../engine/match.js';
import type { Transition } from '../engine/step.js';
import { refuse } from '../problem/problem-error.js';
import { type OpenTopic, topicsAfter } from './open-topics.js';

/** The game just before a seat's decision. */
interface UndoPoint {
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
  /** The furthest step that was ever taken back, or -1. */
  readonly undoneUpTo: number;
  readonly topics: readonly OpenTopic[];
}

const MOST_POINTS = 50;

/** The history at step 0. */
export const NO_HISTORY: UndoHistory = {
  points: [],
  beyond: 'nobody has decided anything yet.',
  undos: 0,
  undoneUpTo: -1,
  topics: [],
};

/** The history where the rules change. */
export const afterNewVersion = (history: UndoHistory): UndoHistory => ({
  ...history,
  topics: [],
  points: [],
  beyond: 'the rules have changed since the last decision.',
});

/** The history after the last decision is taken back, in a game that had come to this step. */
export const afterUndo = ({ points, beyond, undos, undoneUpTo }: UndoHistory, step: number): UndoHistory => ({
  points: points.slice(0, -1),
  beyond,
  undos: undos + 1,
  undoneUpTo: Math.max(undoneUpTo, step),
  topics: [],
});

/** The history after one more step. `chain` is the record's before it. */
export function afterStep(earlier: UndoHistory, transition: Transition, chain: number): UndoHistory {
  const { before, step } = transition;
  if (step.newVersion !== undefined) return afterNewVersion(earlier);
  const topics = topicsAfter(earlier.topics, transition);
  const history = topics.length + earlier.topics.length > 0 ? { ...earlier, topics } : earlier;
  const { points, undos, undoneUpTo } = history;
  if (step.seat === undefined && points.length === 0) return history;
  const beyond = whyFinal(transition);
  if (beyond) return { points: [], beyond, undos, undoneUpTo, topics };
  if (step.seat === undefined) return history;
  const point = { seat: step.seat, match: before, chain };
  if (points.length < MOST_POINTS)
    return { points: [...points, point], beyond: history.beyond, undos, undoneUpTo, topics };
  return {
    ...history,
    points: [...points.slice(1), point],
    beyond: `only the last ${MOST_POINTS} decisions are kept for that.`,
  };
}

/** The point that this seat's undo would go back to. */
export function undoPointOf({ points, beyond }: UndoHistory, seat: number): UndoPoint {
  const point = points.at(-1);
  if (point?.seat === seat) return point;
  return refuse({
    kind: 'cannotUndo',
    seat,
    cause: point ? `the last decision is that of seat ${point.seat}.` : beyond,
  });
}
