/** The one function that takes a step, and what it gives. Recording, telling and the laws all read its `Transition`. */
import type { Drawn } from '../contract/chance.js';
import type { Outcome } from '../contract/choice.js';
import type { DecisionOf, EventOf, GameEvent, GameTypes } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { problemAt, ProblemError, refuse } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { acceptMove, askNext, type Move, outcomeOf, seatsAsked } from './choices.js';
import { diceOf, type DrawSource, scripted } from './dice.js';
import { handlerOf } from './handlers.js';
import { produce } from './immer.js';
import { CHANCE, gameOf, type Match, OPTIONAL_MOVES, RULES, WAITING } from './match.js';
import { changeVersions } from './new-versions.js';
import { optionalMovesAfter } from './optional-moves.js';
import { needsOneMore, nextOf, type Question, type WaitingRule } from './question.js';
import { RuleCaller, type Trace } from './rule-caller.js';

/** One line of the event log. Only a choice has `seat` and `decision`, and only the last step an `outcome`. */
export interface Step<T extends GameTypes = GameTypes> {
  /** Counts from 1. */
  readonly step: number;
  /** Who has moved. */
  readonly seat?: number;
  /** What was decided, with any form filled in. */
  readonly decision?: DecisionOf<T>;
  /** The numbers that were drawn, in order. */
  readonly draws: readonly number[];
  /** The events that were emitted, in order. */
  readonly events: readonly EventOf<T>[];
  /** How the game has ended. */
  readonly outcome?: Outcome;
  /** Set where the game goes on under another version of its rules after this step. */
  readonly newVersion?: number;
}

/** What one step is given. A list of these is a script. */
export interface StepInput {
  readonly move?: Move | undefined;
  readonly draws: readonly number[];
}

/** A step that was taken, with the matches on both sides of it. */
export interface Transition {
  readonly before: Match;
  readonly step: Step;
  /** The step's draws, each with its range and stream. */
  readonly drawn: readonly Drawn[];
  readonly after: Match;
}

/** A step that could not be taken, with what it had been given until then. */
export class StepError extends ProblemError {
  readonly input: StepInput;

  constructor(problem: Problem, input: StepInput) {
    super(problem);
    this.input = input;
  }
}

/** The move that was made in a step, if it was a choice. */
export function moveOf({ seat, decision }: Step): Move | undefined {
  return seat === undefined ? undefined : { seat, decision };
}

/** What a step was given. */
export const inputOf = (step: Step): StepInput => ({ move: moveOf(step), draws: step.draws });

/** `acceptMove`, for a match that may be in an `askAll`. Its answers cross on their way, so any of its steps will do for each. */
export function acceptIn(match: Match, move: Move | undefined): Move | undefined {
  const given = match[WAITING]?.question.given;
  if (!move || !given?.length) return acceptMove(match, move);
  if (given.some(({ seat }) => seat === move.seat)) {
    const waitingFor = seatsAsked(match.next);
    refuse({ kind: 'wrongSeat', seat: move.seat, asked: waitingFor[0]!, waitingFor, answered: true });
  }
  const crossed = move.step !== undefined && move.step <= match.step && move.step > match.step - given.length;
  return acceptMove(match, crossed ? { ...move, step: undefined } : move);
}

/** The state that a rule leaves in one step, and the question that it waits for, if it has not ended. */
function runRule(
  before: Match,
  move: Move | undefined,
  dice: DrawSource,
  trace: Trace,
): { state: unknown; question: Question | undefined } {
  const waiting = before[WAITING];
  if (waiting && !needsOneMore(waiting.question))
    return { state: before.state, question: { ...waiting.question, given: [...waiting.question.given, move!] } };

  const caller = new RuleCaller(gameOf(before));
  caller.dice = dice;
  caller.trace = trace;
  caller.context.setup = before.setup;
  let question: Question | undefined;
  // A generator cannot be copied. So a rule that waits is run again from its beginning, and only what is new is logged.
  const state = produce(waiting ? waiting.state : before.state, (draft: unknown) => {
    caller.state = draft;
    if (waiting) caller.repeat(waiting.moves, waiting.draws);
    caller.call(move?.seat, move?.decision);
    question = caller.question && copy<Question>(caller.question);
  });
  return { state: freeze(state), question };
}

function waitingAfter(before: Match, { move, draws }: StepInput, question: Question): WaitingRule {
  const rule = before[WAITING] ?? { state: before.state, moves: [], draws: [] };
  return freeze({ state: rule.state, moves: [...rule.moves, move], draws: [...rule.draws, ...draws], question });
}

function lineOf(before: Match, { move, draws }: StepInput, events: Step['events'], after: Match): Step {
  const { step } = after;
  const line = move ? { step, seat: move.seat, decision: move.decision, draws, events } : { step, draws, events };
  const outcome = outcomeOf(after.next);
  const ended = outcome ? { ...line, outcome } : line;
  return after[RULES] === before[RULES] ? ended : { ...ended, newVersion: gameOf(after).version };
}

const valuesOf = ({ drawn }: Trace): number[] => drawn.map(({ value }) => value);

/**
 * Takes one choice, or with no move one automatic step, and then makes each change of version that is due. With `source`,
 * the draws come from there, and the match's own chance stays as it is. It throws a `StepError`.
 */
export function takeStep(before: Match, asked?: Move, source?: DrawSource): Transition {
  const { setup, seats } = before;
  const step = before.step + 1;
  const trace: Trace = { drawn: [], events: [] };
  try {
    const move = acceptIn(before, asked);
    const dice = diceOf(before[CHANCE]);
    const { state, question } = runRule(before, move, source ?? dice, trace);
    const input = { move, draws: valuesOf(trace) };
    const match = Object.freeze({
      setup,
      seats,
      state,
      step,
      next: freeze(question ? nextOf(question) : askNext(gameOf(before), state, setup)),
      [RULES]: before[RULES],
      [CHANCE]: dice.save(),
      [WAITING]: question ? waitingAfter(before, input, question) : null,
      [OPTIONAL_MOVES]:
        move && !before[WAITING]
          ? optionalMovesAfter(before[OPTIONAL_MOVES], before.next, move, step)
          : before[OPTIONAL_MOVES],
    });
    const after = changeVersions(match);
    return { before, step: lineOf(before, input, trace.events, after), drawn: trace.drawn, after };
  } catch (error) {
    throw new StepError(problemAt(step, error), { move: asked, draws: valuesOf(trace) });
  }
}

/** Takes a step with the move and the draws that it is given. */
export function repeatStep(before: Match, { move, draws }: StepInput): Transition {
  return takeStep(before, move, diceOf(scripted(draws)));
}

/** The state after these events alone. `visit` is called before each event and once after the last, with a draft that it is lent. */
export function foldEvents(
  match: Match,
  events: readonly GameEvent[],
  visit?: (state: unknown, coming: GameEvent | undefined) => void,
): unknown {
  return produce(match.state, (draft: unknown) => {
    for (const event of events) {
      visit?.(draft, event);
      handlerOf(gameOf(match), event.type)(draft, copy(event), match.setup);
    }
    visit?.(draft, undefined);
  });
}
