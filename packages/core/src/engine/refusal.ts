import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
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

/** What `work` gives, or else the problem of the `Refusal` that it throws. */
export function orLeft<Result>(work: () => Result): Either<Problem, Result> {
  try {
    return right(work());
  } catch (error) {
    if (error instanceof Refusal) return left(error.cause);
    throw error;
  }
}
