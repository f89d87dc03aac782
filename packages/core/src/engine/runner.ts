import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes, StateOf } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import type { Problem } from '../problem/problem.js';
import { type Dice, diceOf } from './dice.js';
import { CHANCE, type Match, takeStep } from './match.js';
import {
  acceptMove,
  askNext,
  logStep,
  type Move,
  type Position,
  problemAt,
  runRule,
  type Step,
  type Trace,
} from './rules.js';

/** Takes the steps of one game, one after another. */
export interface Runner<T extends GameTypes = GameTypes> {
  /** Where the game stands. It is only lent: the next step may change it. */
  position(): Position<T>;
  take(move?: Move<T>): Either<Problem, Step<T>>;
  /** Where the game stands, to keep. */
  match(): Match<T>;
}

/** A runner on the pure `step`: every state is kept apart, and a failed step changes nothing. */
export function immerRunner<T extends GameTypes>(game: Game<T>, from: Match<T>): Runner<T> {
  let match = from;
  return {
    position: () => match,
    match: () => match,
    take(move) {
      const taken = takeStep(game, match, move);
      if (isLeft(taken)) return taken;
      match = taken.right.match;
      return right(taken.right.step);
    },
  };
}

/** A runner for bulk work, which changes one copy of the state. After a failed step, throw it away. */
export function inPlaceRunner<T extends GameTypes>(
  game: Game<T>,
  from: Match<T>,
  dice: Dice = diceOf(from[CHANCE]),
): Runner<T> {
  const { setup } = from;
  const state = copy<StateOf<T>>(from.state);

  const position = { setup, state, step: from.step, next: from.next };
  return {
    position: () => position,
    match() {
      const kept = freeze(copy({ state, step: position.step, next: position.next })) as Omit<Position<T>, 'setup'>;
      return Object.freeze({ ...from, ...kept, [CHANCE]: dice.save() });
    },
    take(asked) {
      try {
        const move = acceptMove(position, asked);
        const trace: Trace<T> = { drawn: [], events: [] };
        runRule(game, position, move, dice, trace);
        position.next = askNext(game, state, setup);
        position.step++;
        return right(logStep(move, trace, position));
      } catch (error) {
        return left(problemAt(position.step + 1, error));
      }
    },
  };
}
