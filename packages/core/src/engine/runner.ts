/** What a runner is: it takes the steps of one game, one after another, and gives each as a line of the event log. */
import type { Next, Outcome } from '../contract/choice.js';
import type { DecisionOf, EventOf, GameTypes, Seat, SetupOf, StateOf } from '../contract/game.js';
import type { OrProblem } from '../problem/problem.js';
import { type Move, outcomeOf } from './choices.js';
import type { Trace } from './rule-caller.js';

/** Where a game stands after `step` steps. */
export interface Position<T extends GameTypes = GameTypes> {
  readonly setup: SetupOf<T>;
  readonly seats: readonly Seat[];
  readonly state: StateOf<T>;
  readonly step: number;
  readonly next: Next<T['decision']>;
}

/** One line of the event log. Only a choice has `seat` and `decision`, and only the last step an `outcome`. */
export interface Step<T extends GameTypes = GameTypes> {
  readonly step: number;
  readonly seat?: number;
  readonly decision?: DecisionOf<T>;
  readonly draws: readonly number[];
  readonly events: readonly EventOf<T>[];
  readonly outcome?: Outcome;
  /** Set where the game goes on under another version of its rules after this step. */
  readonly newVersion?: number;
}

/** What one step is given. */
export interface StepInput {
  readonly move?: Move | undefined;
  readonly draws: readonly number[];
}

/** Takes steps. Unless `At` is a match, the position is only lent, and the next step may change it. */
export interface Runner<At extends Position = Position> {
  readonly position: At;
  take(move?: Move): OrProblem<Step>;
}

/** The event log's line for the step that led to `after`. */
export function logStep(move: Move | undefined, trace: Trace, after: Pick<Position, 'step' | 'next'>): Step {
  const { step } = after;
  const draws = trace.drawn.map(({ value }) => value);
  const { events } = trace;
  const line = move ? { step, seat: move.seat, decision: move.decision, draws, events } : { step, draws, events };
  const outcome = outcomeOf(after.next);
  return outcome ? { ...line, outcome } : line;
}

/** The move that was made in a step, if it was a choice. */
export function moveOf({ seat, decision }: Step): Move | undefined {
  return seat === undefined ? undefined : { seat, decision };
}
