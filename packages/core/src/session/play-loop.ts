/** The loop that plays, replays and checks a game: these differ only in their runner and their source of moves. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import type { Move } from '../engine/choices.js';
import { diceOf, scripted } from '../engine/dice.js';
import { PureRunner, type Match, type StepResult } from '../engine/match.js';
import type { Position, Runner, Step, StepInput } from '../engine/runner.js';
import type { OrProblem, Problem } from '../problem/problem.js';

/** Steps in order. A problem, if there is one, comes last. */
export type Steps<Item> = Generator<OrProblem<Item>, void, undefined>;

/** Gives the move where somebody is asked, or nothing to stop the game there. */
export type MoveSource<At extends Position = Match> = (position: At) => OrProblem<Move> | undefined;

/** Asked before each step: whether to stop, or the problem to stop with. */
export type StopRule = (position: Pick<Position, 'step' | 'next'>) => boolean | Problem;

/** Takes steps until the game is over, something fails, `moves` has none, or `stops` says so. */
export function* playLoop<At extends Position>(
  runner: Runner<At>,
  moves: MoveSource<NoInfer<At>>,
  stops: StopRule,
): Steps<Step> {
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

/** Takes these steps again from a match, and gives each with the match after it. */
export function* repeatSteps(game: Game, from: Match, inputs: readonly StepInput[]): Steps<StepResult> {
  const runner = new PureRunner(game, from, diceOf(scripted(inputs.flatMap(({ draws }) => draws))));
  const moves: MoveSource = ({ step }) => right(inputs[step - from.step]!.move!);
  for (const taken of playLoop(runner, moves, atStep(from.step + inputs.length)))
    yield isLeft(taken) ? taken : right({ step: taken.right, match: runner.position });
}
