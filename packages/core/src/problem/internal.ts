/** `#core/problem`: what the command and the page use of this room. It is not published. */
export { causeOfFailure, formatProblem, quote, wordingIn } from './format-problem.js';
export { lawOf, LAWS, leakOf } from './law-names.js';
export { badInput, eachProblem, type OrProblem, placed, type Problem, several } from './problem.js';
export {
  atPlace,
  catchProblem,
  ProblemError,
  problemIn,
  problemOf,
  refuse,
  refuseInput,
  unwrap,
} from './problem-error.js';
