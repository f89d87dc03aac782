/** Which decisions of a game in progress may be taken back. */
import { left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import { type Match, WAITING } from '../engine/match.js';
import { needsOneMore } from '../engine/question.js';
import type { Step } from '../engine/runner.js';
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

/** Why no decision can be taken back past this step, if that is so. Seats read this, so it names no event. */
function whyFinal({ view, undoable }: Game, before: Match, { draws, events, outcome }: Step): string | undefined {
  if (outcome) return 'the game is over.';
  if (draws.length > 0) return 'chance has been drawn since the last decision.';
  if (view)
    return events.every(({ type }) => undoable?.includes(type))
      ? undefined
      : 'something has happened since the last decision that the game does not list as "undoable".';
  const question = before[WAITING]?.question;
  return question?.given.length && needsOneMore(question)
    ? 'the last decision has opened the sealed answers.'
    : undefined;
}

/** The history after one more step. `chain` is the record's before it. */
export function afterStep(game: Game, history: UndoHistory, before: Match, step: Step, chain: number): UndoHistory {
  const { points, undos } = history;
  if (step.seat === undefined && points.length === 0) return history;
  const beyond = whyFinal(game, before, step);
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
