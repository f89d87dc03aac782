import type { Move } from '../../engine/choices.js';
import type { Match } from '../../engine/match.js';
import { moveOf, type Transition } from '../../engine/step.js';
import type { Subject } from '../play-under-laws.js';
import { kindsOf, kindsOpenIn } from './kinds.js';

/** What a game of `check` is played on, and the seed that its setup and its bots' draws come from. */
export interface SeededSubject {
  readonly subject: Subject;
  readonly seed: string;
}

/** Where a game has got to, with the way there. Positions share the way that they have in common. */
export interface Position {
  readonly origin: SeededSubject;
  readonly transition: Transition;
  /** The kinds of the step's decision and events. */
  readonly kinds: readonly string[];
  /** The kinds of decision that are open after it. */
  readonly open: ReadonlySet<string>;
  /** There is none before step 1. */
  readonly before: Position | undefined;
}

/** The position that a step leads to. */
export function positionAfter(origin: SeededSubject, before: Position | undefined, transition: Transition): Position {
  return { origin, transition, kinds: kindsOf(transition.step), open: kindsOpenIn(transition.after.next), before };
}

/** The match in a position. */
export const matchIn = ({ transition }: Position): Match => transition.after;

/** The kind of the decision that has led to a position. */
export const lastKindIn = (position: Position | undefined): string | undefined =>
  position?.transition.step.seat === undefined ? undefined : position.kinds[0];

/** The position so many steps before this one, or the first of its game, and the moves that were made since. */
export function goBack(position: Position, steps: number): { from: Position; moves: Move[] } {
  const moves = [];
  let from = position;
  for (; from.before && matchIn(position).step - matchIn(from).step < steps; from = from.before)
    moves.push(moveOf(from.transition.step));
  return { from, moves: moves.filter((move) => move !== undefined).reverse() };
}

/** The last move that was made on the way to a position, and where. That is nowhere for a move at step 0. */
export function lastDecisionIn(position: Position): { move: Move; from: Position | undefined } | undefined {
  for (let at: Position | undefined = position; at; at = at.before) {
    const move = moveOf(at.transition.step);
    if (move) return { move, from: at.before };
  }
  return undefined;
}

/** The kinds of the last so many steps. */
export function recentKinds(position: Position, steps: number): Set<string> {
  const recent = new Set<string>();
  const since = matchIn(position).step - steps;
  for (let at: Position | undefined = position; at && matchIn(at).step > since; at = at.before)
    for (const kind of at.kinds) recent.add(kind);
  return recent;
}

/** The steps that lead to a position, from the start. */
export function wayTo(position: Position | undefined): Transition[] {
  const way = [];
  for (let at = position; at; at = at.before) way.push(at.transition);
  return way.reverse();
}
