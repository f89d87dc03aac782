/** How a command ends early: what is said, and with which exit status. */
import { CommanderError } from 'commander';
import { lawOf, LAWS, type Problem, ProblemError } from '#core/problem';
import { explain } from './explain-problem.js';
import { ClosedPipe, warn } from './output.js';

/** All is well; a difference or a failure was found; bad usage or bad input. */
export const EXIT = { ok: 0, found: 1, badInput: 2 } as const;

/** The frames of a stack that lie in the user's own code. */
export function usersFrames(stack: string = ''): string[] {
  const ours = new URL('..', import.meta.url).pathname;
  return stack
    .split('\n')
    .filter(
      (frame) =>
        /^\s+at /.test(frame) && !frame.includes(ours) && !/node:|node_modules|evalmachine|\(<anonymous>\)/.test(frame),
    );
}

/** What is said of a failed record whose failure does not show again. */
export function noLongerFails(law: string): string {
  if (law === LAWS.sameAsBefore) return `It was found by "${law}", which a replay under one set of rules cannot ask.`;
  return `It once broke "${law}". That is mended, or else replay cannot show it: it runs no bot, and no chance from outside the game.`;
}

/** Says what is wrong, and gives the exit status for it. */
export function report(problem: Problem): number {
  const stack = 'error' in problem && problem.error instanceof Error ? problem.error.stack : undefined;
  warn([explain(problem), ...usersFrames(stack)].join('\n'));
  return problem.kind === 'diverged' || problem.kind === 'stateChanged' || lawOf(problem) ? EXIT.found : EXIT.badInput;
}

/** Says why a file was not written and sets the exit status, so that the command can still print its result. */
export function reportAndGoOn(error: unknown): void {
  if (!(error instanceof ProblemError)) throw error;
  process.exitCode = report(error.cause);
}

/** Says why a command ended early, unless that is already said, and gives its exit status. */
export function reportError(error: unknown): number {
  if (error instanceof ProblemError) return report(error.cause);
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  if (error instanceof ClosedPipe) return Number(process.exitCode ?? EXIT.ok);
  warn(error instanceof Error ? (error.stack ?? error.message) : String(error));
  return EXIT.found;
}
