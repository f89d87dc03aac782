/** The core names no flag. What a problem means for someone who has the command at hand is added here. */
import { formatProblem, type Problem } from '#core/problem';

function adviceFor(problem: Problem): string {
  if (problem.kind === 'tooManySteps') return ' Raise --max-steps to follow it further.';
  const recordOfUnknownGame = problem.kind === 'unknownName' && problem.what === 'game' && problem.line !== undefined;
  return recordOfUnknownGame ? ' Give the rules of your own game with --game MODULE.' : '';
}

/** A problem's sentence, with the command's advice. */
export function explain(problem: Problem): string {
  return formatProblem(problem) + adviceFor(problem);
}
