/** The one loop that plays a game. Playing, replaying and checking differ only in their runner and their source of moves. */
import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../contract/game.js';
import type { Move } from '../engine/choices.js';
import { diceOf, scripted } from '../engine/dice.js';
import { ImmerRunner, type Match, type StepResult } from '../engine/match.js';
import type { Position, Runner, Step } from '../engine/runner.js';
import type { Problem } from '../problem/problem.js';

/** Steps in order. A problem, if there is one, comes last. */
export type Steps<Item> = Generator<Either<Problem, Item>, void, undefined>;

/** Gives the move where somebody is asked, or nothing to stop the game there. */
export type MoveSource<T extends GameTypes = GameTypes, At extends Position<T> = Match<T>> = (
  position: At,
) => Either<Problem, Move<T>> | undefined;

/** Asked before each step: whether to stop, or the problem to stop with. */
export type StopRule = (position: Pick<Position, 'step' | 'next'>) => boolean | Problem;

/** Takes steps until the game is over, something fails, `moves` has none, or `stops` says so. */
export function* playLoop<T extends GameTypes, At extends Position<T>>(
  runner: Runner<T, At>,
  moves: MoveSource<T, NoInfer<At>>,
  stops: StopRule,
): Steps<Step<T>> {
  for (let { position } = runner; position.next.kind !== 'over'; { position } = runner) {
    const stop = stops(position);
    if (stop === true) return;
    const move = stop ? left(stop) : position.next.kind === 'auto' ? right(undefined) : moves(position);
    if (!move) return;
    const taken = isLeft(move) ? move : runner.take(move.right);
    yield taken;
    if (isLeft(taken)) return;
  }
}

/** Stops when this step has been taken. */
export function atStep(last: number): StopRule {
  return ({ step }) => step >= last;
}

/** What one step is given. */
export interface StepInput<T extends GameTypes = GameTypes> {
  readonly move?: Move<T> | undefined;
  readonly draws: readonly number[];
}

/** Takes these steps again from a match, on immer, and gives each with the match after it. */
export function* repeatSteps<T extends GameTypes>(
  game: Game<T>,
  from: Match<T>,
  inputs: readonly StepInput<T>[],
): Steps<StepResult<T>> {
  const runner = new ImmerRunner(game, from, diceOf(scripted(inputs.flatMap(({ draws }) => draws))));
  const moves: MoveSource<T> = ({ step }) => right(inputs[step - from.step]!.move!);
  for (const taken of playLoop(runner, moves, atStep(from.step + inputs.length)))
    yield isLeft(taken) ? taken : right({ step: taken.right, match: runner.position });
}
