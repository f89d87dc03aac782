import { type Either, isLeft, left, right } from 'fp-ts/lib/Either.js';
import { formatProblem } from './format-problem.js';
import { type Place, placed, type Problem } from './problem.js';

/** What turnlog throws. Its `cause` is the problem, and its message the problem's sentence. */
export class ProblemError extends Error {
  override readonly cause: Problem;

  constructor(problem: Problem) {
    super(formatProblem(problem));
    this.cause = problem;
  }
}

/** The result of a `Right`. A `Left` is thrown, as a `ProblemError`. */
export function unwrap<Result>(result: Either<Problem, Result>): Result {
  if (isLeft(result)) throw new ProblemError(result.left);
  return result.right;
}

/** `unwrap`, with `place` filling in where the problem was met. */
export function unwrapAt<Result>(result: Either<Problem, Result>, place: Place): Result {
  if (isLeft(result)) throw new ProblemError(placed(result.left, place));
  return result.right;
}

/** What `work` gives, or else the problem of the `ProblemError` that it throws. */
export function catchProblem<Result>(work: () => Result): Either<Problem, Result> {
  try {
    return right(work());
  } catch (error) {
    if (error instanceof ProblemError) return left(error.cause);
    throw error;
  }
}
