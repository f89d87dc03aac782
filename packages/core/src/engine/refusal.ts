import { type Either, isLeft } from 'fp-ts/lib/Either.js';
import { formatProblem } from './format-problem.js';
import type { Problem } from './problem.js';

/** Carries a problem up through code that cannot return one. Its message is the problem's sentence. */
export class Refusal extends Error {
  override readonly cause: Problem;

  constructor(problem: Problem) {
    super(formatProblem(problem));
    this.cause = problem;
  }
}

/** The result, or else a thrown `Refusal`. */
export function orThrow<Result>(result: Either<Problem, Result>): Result {
  if (isLeft(result)) throw new Refusal(result.left);
  return result.right;
}
