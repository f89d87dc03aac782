/** How a game's rule functions are called. Both runners go through here, so they have one meaning. */
import type { Drawn } from '../contract/chance.js';
import type { Next, Outcome } from '../contract/choice.js';
import type { DecisionOf, EventOf, Game, GameTypes, SetupOf, StateOf } from '../contract/game.js';
import { copy, freeze, type JsonObject, sameJson } from '../json/json.js';
import { ProblemError } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { checkHandlerReturned, checkRuleReturned } from './check-return-values.js';
import { checkRange, type Dice } from './dice.js';

/** A seat's decision. With `step`, it is refused at any other step. */
export interface Move<T extends GameTypes = GameTypes> {
  readonly seat: number;
  readonly decision: DecisionOf<T>;
  readonly step?: number | undefined;
}

/** One line of the event log. Only a choice has `seat` and `decision`, and only the last step an `outcome`. */
export interface Step<T extends GameTypes = GameTypes> {
  readonly step: number;
  readonly seat?: number;
  readonly decision?: DecisionOf<T>;
  readonly draws: readonly number[];
  readonly events: readonly EventOf<T>[];
  readonly outcome?: Outcome;
}

/** Where a game stands after `step` steps. */
export interface Position<T extends GameTypes = GameTypes> {
  readonly setup: SetupOf<T>;
  readonly state: StateOf<T>;
  readonly step: number;
  readonly next: Next<T['decision']>;
}

/** What one rule did, in order. It is filled in as the rule runs, so a rule that throws leaves its draws. */
export interface Trace<T extends GameTypes = GameTypes> {
  readonly drawn: Drawn[];
  readonly events: EventOf<T>[];
}

/** The move with its decision as `next` lists it, or none for an automatic step. Throws a `ProblemError`. */
export function acceptMove<T extends GameTypes>(position: Position<T>, move?: Move<T>): Move<T> | undefined {
  const { next, step } = position;
  if (next.kind === 'over') throw new ProblemError({ kind: 'gameOver' });
  if (move?.step !== undefined && move.step !== step + 1)
    throw new ProblemError({ kind: 'wrongStep', meantFor: move.step });
  if (next.kind === 'auto') {
    if (move) throw new ProblemError({ kind: 'nobodyAsked' });
    return undefined;
  }
  if (!move) throw new ProblemError({ kind: 'moveNeeded', asked: next.seat });
  if (move.seat !== next.seat) throw new ProblemError({ kind: 'wrongSeat', seat: move.seat, asked: next.seat });
  const decision = next.legal.find((legal) => sameJson(legal, move.decision));
  if (decision === undefined) throw new ProblemError({ kind: 'illegal', decision: move.decision, legal: next.legal });
  return { seat: next.seat, decision: freeze(copy(decision)) };
}

/** One of the functions in `evolve`. */
export type Handler = (state: unknown, event: unknown, setup: unknown) => unknown;

const handlersByEvolve = new WeakMap<object, ReadonlyMap<string, Handler>>();

/** A game's event handlers in a map, which is quicker to look in than `evolve` and has no inherited keys. */
export function handlersOf<T extends GameTypes>({ evolve }: Game<T>): ReadonlyMap<string, Handler> {
  let handlers = handlersByEvolve.get(evolve);
  if (!handlers) handlersByEvolve.set(evolve, (handlers = new Map(Object.entries(evolve) as [string, Handler][])));
  return handlers;
}

/** The handler for a type of event. Throws if there is none. */
export function handlerFor(handlers: ReadonlyMap<string, Handler>, type: string): Handler {
  const handler = handlers.get(type);
  if (!handler) throw new Error(`"evolve" has no handler for the event "${type}"`);
  return handler;
}

/** Changes `state` by one event of the log. The handler gets a copy, which it may keep. */
export function applyEvent<T extends GameTypes>(
  game: Game<T>,
  state: StateOf<T>,
  event: EventOf<T>,
  setup: SetupOf<T>,
): void {
  handlerFor(handlersOf(game), event.type)(state, copy(event), setup);
}

/** A frozen copy of an event that has nothing nested in it, as most have not. One pass makes it and finds that out. */
function flatCopy(event: JsonObject): JsonObject | undefined {
  const fields: JsonObject = {};
  for (const key in event) {
    const field = event[key];
    if (typeof field === 'object') return undefined;
    fields[key] = field;
  }
  return Object.freeze(fields);
}

export const NO_ADVANCE = '"next" asks for an automatic step, but the game has no "advance"';

/** Runs the rule for one step on `state`, which it changes: an immer draft, or a state that nobody else holds. */
export function runRule<T extends GameTypes>(
  game: Game<T>,
  { state, setup }: Pick<Position<T>, 'state' | 'setup'>,
  move: Move<T> | undefined,
  dice: Dice,
  trace: Trace<T>,
): void {
  const handlers = handlersOf(game);

  function emit(emitted: unknown): StateOf<T> {
    const flat = flatCopy(emitted as JsonObject);
    const event = (flat ?? freeze(copy(emitted))) as EventOf<T>;
    trace.events.push(event);
    const returned = handlerFor(handlers, event.type)(state, flat ? emitted : copy(event), setup);
    if (returned !== undefined) checkHandlerReturned(returned, state, event.type);
    return state;
  }

  function draw(min: number, max: number, stream: string = 'main'): number {
    checkRange(min, max);
    const value = dice.draw(min, max, stream);
    trace.drawn.push({ min, max, stream, value });
    return value;
  }

  if (!move && !game.advance) throw new Error(NO_ADVANCE);
  const returned = move
    ? game.decide(state, move.decision, { seat: move.seat, setup, emit, draw })
    : game.advance!(state, { setup, emit, draw });
  if (returned !== undefined) checkRuleReturned(returned, state, handlers);
}

/** What the game's `next` says. Throws if that is none of the three forms. */
export function askNext<T extends GameTypes>(game: Game<T>, state: StateOf<T>, setup: SetupOf<T>): Next<T['decision']> {
  const next = game.next(state, setup) as Next<T['decision']> | undefined;
  if (next?.kind === 'auto') return next;
  if (next?.kind === 'choice' && Array.isArray(next.legal)) return next;
  if (next?.kind === 'over' && Array.isArray(next.winners)) return next;
  throw new Error('"next" must return { kind: "choice", seat, legal }, { kind: "auto" } or { kind: "over", winners }');
}

/** How the game ended, if it has. */
export function outcomeOf(next: Next): Outcome | undefined {
  if (next.kind !== 'over') return undefined;
  return { winners: [...next.winners], ...(next.scores && { scores: [...next.scores] }) };
}

/** The event log's line for the step that led to `after`. */
export function logStep<T extends GameTypes>(move: Move<T> | undefined, trace: Trace<T>, after: Position<T>): Step<T> {
  const { step } = after;
  const draws = trace.drawn.map(({ value }) => value);
  const { events } = trace;
  const line = move ? { step, seat: move.seat, decision: move.decision, draws, events } : { step, draws, events };
  const outcome = outcomeOf(after.next);
  return outcome ? { ...line, outcome } : line;
}

/** The move that was made in a step, if it was a choice. */
export function moveOf<T extends GameTypes>({ seat, decision }: Step<T>): Move<T> | undefined {
  return seat === undefined ? undefined : { seat, decision: decision as DecisionOf<T> };
}

/** Calls one of the functions that show a game. What it throws is thrown on as a `ProblemError`, with the step. */
export function callAtStep<Result>(step: number, show: () => Result): Result {
  try {
    return show();
  } catch (error) {
    throw new ProblemError(problemAt(step, error));
  }
}

/** What was thrown during a step, as a problem. */
export function problemAt(step: number, error: unknown): Problem {
  return error instanceof ProblemError ? { ...error.cause, step } : { kind: 'threw', step, error };
}
