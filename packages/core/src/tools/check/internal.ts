/** `#core/tools/check`: what the command and the page use of this room. It is not published. */
export { check, gameSoFar, partsOfCheck, RUNS_A_PART } from './check.js';
export type { FullCheckOptions } from './check-options.js';
export { checkPart, type CheckPart, type GameSoFar } from './check-part.js';
export {
  type CheckReport,
  CheckTally,
  emptyPartReport,
  type FoundFailure,
  type FoundBefore,
  type PartReport,
} from './check-report.js';
export { CHECK_DEFAULTS } from './one-run.js';
