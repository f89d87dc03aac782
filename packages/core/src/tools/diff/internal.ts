/** `#core/tools/diff`: what the command and the page use of this room. It is not published. */
export type { EventAtStep, Row } from './align.js';
export type { GameEnd } from './compared-game.js';
export { describeCause, describeNoDifference, describeOutcomes } from './describe-diff.js';
export { diffGames, diffVariant, type VariantOptions } from './diff.js';
export { DEFAULT_CONTEXT, type DiffReport, type FirstDifference, MOST_DIFFERENCES } from './first-difference.js';
export { firstDifferenceFor } from './for-a-seat.js';
export { type Impact, impactOn, sumUp } from './impact.js';
export { type EventLog, isEventLog, parseEventLog, stepsOfEventLog } from './parse-event-log.js';
