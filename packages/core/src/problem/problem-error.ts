/**
 * The one convention for failure inside the core: a function that does work throws a `ProblemError`, and one that looks
 * for a fault returns its `Problem`. A public function turns what is thrown into an `Either`, once, with `catchProblem`.
 */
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

/** The problem of a `ProblemError` that has been caught. Any other error is a fault of ours, and is thrown on. */
export function problemIn(error: unknown): Problem {
  if (error instanceof ProblemError) return error.cause;
  throw error;
}

/** The result of a `Right`. A `Left` is thrown, as a `ProblemError`. */
export function unwrap<Result>(result: OrProblem<Result>): Result {
  return isLeft(result) ? refuse(result.left) : result.right;
}

/** What `work` gives, or else the problem that it throws. */
export function catchProblem<Result>(work: () => Result): OrProblem<Result> {
  try {
    return right(work());
  } catch (error) {
    return left(problemIn(error));
  }
}

/** What `work` gives, or nothing if it throws a problem. */
export function unlessProblem<Result>(work: () => Result): Result | undefined {
  const result = catchProblem(work);
  return isLeft(result) ? undefined : result.right;
}

/** The problem that `work` throws, if it throws one. */
export function problemOf(work: () => unknown): Problem | undefined {
  const result = catchProblem(work);
  return isLeft(result) ? result.left : undefined;
}

/** What `work` gives. If it throws a problem, `place` fills in where that was met. */
export function atPlace<Result>(place: Place, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return refuse(problemIn(error), place);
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
