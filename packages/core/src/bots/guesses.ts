/** Guessing what a seat does not know. All that is read of the real game here is what that seat has been told. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Next } from '../contract/choice.js';
import type { Game, GameEvent } from '../contract/game.js';
import { askNext, choicesOf, dataOf, findDecision, hasOption, type Move, seatsAsked } from '../engine/choices.js';
import { diceOf, type DrawSource, scripted } from '../engine/dice.js';
import type { WaitingRule } from '../engine/question.js';
import { RuleCaller } from '../engine/rule-caller.js';
import { tellEvent } from '../engine/secrets.js';
import { findAllowed, vetoOf } from '../engine/why-not.js';
import { canonical } from '../json/canonical.js';
import { copy, frozenCopy, sameJson } from '../json/json.js';

/** A position from which a runner can start. With `rule`, that rule began in `state`, and waits. */
export interface Guess {
  readonly state: unknown;
  readonly rule?: Pick<WaitingRule, 'moves' | 'draws'> | null;
}

/** A seat that is to decide, in the real game. */
export interface SeatToDecide extends Guess {
  readonly game: Game;
  readonly setup: unknown;
  readonly seat: number;
  readonly next: Next;
  readonly draw: Draw;
}

/** What a seat has of one step of a rule. */
interface StepAsTold {
  /** It has no decision where the seat was not told it. */
  readonly move: Partial<Move> | undefined;
  /** The events, the view, who is asked, and the seat's own choices; and in a game with no `view`, the draws. */
  readonly seen: unknown;
}

/** A choice as text, in which the order of the listed decisions does not count. */
const inAnyOrder = (choice: Choice): string =>
  canonical(dataOf({ ...choice, legal: choice.legal.map(canonical).sort() }));

const sameChoice = (one: Choice, other: Choice): boolean =>
  sameJson(dataOf(one), dataOf(other)) || inAnyOrder(one) === inAnyOrder(other);

/** Runs one rule from a state. Each call of `take` is a step, and gives what the asked seat sees of it. */
function watchRule(
  { game, setup, seat }: SeatToDecide,
  state: unknown,
  dice: DrawSource,
): { caller: RuleCaller; draws: readonly number[]; take: (move: Move | undefined) => unknown } {
  const caller = new RuleCaller(game);
  const draws: number[] = [];
  let events: GameEvent[] = [];
  caller.state = copy(state);
  caller.context.setup = setup;
  caller.dice = {
    draw(min, max, stream) {
      const value = dice.draw(min, max, stream);
      draws.push(value);
      return value;
    },
  };
  caller.onEvent = (event) => {
    const told = tellEvent(game, { state: caller.state, setup }, event, seat);
    if (told) events.push(copy<GameEvent>(told));
  };
  const take = (move: Move | undefined): unknown => {
    events = [];
    caller.call(move?.seat, move && frozenCopy(move.decision));
    const { next } = caller;
    if (!next) return undefined;
    const known = game.view ? game.view(caller.state, seat, setup) : [caller.state, draws];
    return [events, seatsAsked(next), choicesOf(next, seat).map(inAnyOrder), copy(known)];
  };
  return { caller, draws, take };
}

function toldOfRule(asked: SeatToDecide, { moves, draws }: NonNullable<Guess['rule']>): StepAsTold[] {
  const { caller, take } = watchRule(asked, asked.state, diceOf(scripted(draws)));
  return moves.map((move) => {
    const isKnown = !move || move.seat === asked.seat || (!asked.game.view && !caller.question?.sealed);
    return { move: isKnown ? move : { seat: move.seat }, seen: take(move) };
  });
}

/** The move that was told, with a fresh decision if it had none. Null if that seat cannot make it here. */
function guessMove(
  { game, setup, draw }: SeatToDecide,
  state: unknown,
  next: Next,
  told: StepAsTold['move'],
): Move | undefined | null {
  if (!told) return next.kind === 'auto' ? undefined : null;
  const seat = told.seat!;
  const choices = choicesOf(next, seat).filter(hasOption);
  if (told.decision !== undefined)
    return choices.some((choice) => findDecision(choice, told.decision) !== undefined) ? (told as Move) : null;
  if (choices.length === 0) return null;
  const choice = choices[draw(0, choices.length - 1)]!;
  const decision = findAllowed(choice, draw, vetoOf(game, { state, setup, step: 0 }, choice));
  return decision === undefined ? null : { seat, decision: copy(decision) };
}

/** Runs the rule again from an imagined state, and gives the position if every step fits what was told. */
function guessRule(asked: SeatToDecide, state: unknown, steps: readonly StepAsTold[]): Guess | undefined {
  const { game, setup, draw } = asked;
  // With no `view` the draws were told. Other sealed answers may ask for other draws, and then the step does not fit.
  const asTold: Draw = (min, max) => Math.min(max, Math.max(min, asked.rule!.draws[draws.length] ?? min));
  const { caller, draws, take } = watchRule(asked, state, { draw: game.view ? draw : asTold });
  const moves: (Move | undefined)[] = [];
  for (const told of steps) {
    const move = guessMove(asked, caller.state, caller.next ?? askNext(game, state, setup), told.move);
    if (move === null || !sameJson(take(move), told.seen)) return undefined;
    moves.push(move);
  }
  return { state, rule: { moves, draws } };
}

/** A function that gives a random state which fits the seat's view. */
function stateGuesser({ game, setup, state, seat, draw }: SeatToDecide): () => unknown {
  if (!game.view) return () => state;
  const view = frozenCopy(game.view(state, seat, setup));
  let isChecked = false;
  return () => {
    const guessed = game.imagine!(view, { seat, setup, draw });
    if (!isChecked && !sameJson(game.view(guessed, seat, setup), view))
      throw new Error('"imagine" gave a state whose view is not the one that it was given');
    isChecked = true;
    return guessed;
  };
}

/** A function that makes one guess at the position. It gives nothing if the guess does not fit what the seat knows. */
export function guesser(asked: SeatToDecide): () => Guess | undefined {
  const { game, setup, seat, next, state, rule } = asked;
  const steps = rule ? toldOfRule(asked, rule) : [];
  const knowsAll = !game.view && steps.every(({ move }) => !move || move.decision !== undefined);
  if (knowsAll) return () => ({ state, rule });
  const guessState = stateGuesser(asked);
  if (rule) return () => guessRule(asked, guessState(), steps);
  return () => {
    const guessed = guessState();
    const own = choicesOf(next, seat);
    const choices = choicesOf(askNext(game, guessed, setup), seat);
    const fits = choices.length === own.length && own.every((choice, at) => sameChoice(choice, choices[at]!));
    return fits ? { state: guessed } : undefined;
  };
}
