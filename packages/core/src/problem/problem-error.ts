import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import { formatProblem } from './format-problem.js';
import { badInput, type OrProblem, type Place, placed, type Problem } from './problem.js';

/** What turnlog throws. Its `cause` is the problem, and its message the problem's sentence. */
export class ProblemError extends Error {
  override readonly cause: Problem;

  constructor(problem: Problem) {
    super(formatProblem(problem));
    this.cause = problem;
  }
}

/** Throws the problem, with `place` filling in where it was met. */
export function refuse(problem: Problem, place: Place = {}): never {
  throw new ProblemError(placed(problem, place));
}

/** Throws the problem of input that cannot be used. The cause says what is wrong and how to mend it. */
export function refuseInput(cause: string, place: Place = {}): never {
  return refuse(badInput(cause, place));
}

/** The result of a `Right`. A `Left` is thrown, as a `ProblemError`. */
export function unwrap<Result>(result: OrProblem<Result>): Result {
  return unwrapAt(result, {});
}

/** `unwrap`, with `place` filling in where the problem was met. */
export function unwrapAt<Result>(result: OrProblem<Result>, place: Place): Result {
  return isLeft(result) ? refuse(result.left, place) : result.right;
}

/** What `work` gives, or else the problem of the `ProblemError` that it throws. */
export function catchProblem<Result>(work: () => Result): OrProblem<Result> {
  try {
    return right(work());
  } catch (error) {
    if (error instanceof ProblemError) return left(error.cause);
    throw error;
  }
}

/** What was thrown during a step, as a problem. */
export function problemAt(step: number, error: unknown): Problem {
  return error instanceof ProblemError ? { ...error.cause, step } : { kind: 'threw', step, error };
}

/** Calls one of the game's functions. What it throws is thrown on as a `ProblemError`, with the step. */
export function callAtStep<Result>(step: number, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw new ProblemError(problemAt(step, error));
  }
}
