/** `#core/replay`: what the command and the page use of this room. It is not published. */
export { assertSameGame, lastSafeStep, type OpenRecord, openRecord, versionsIn, versionsOf } from './open-record.js';
export { MAX_STEPS, moveOfLine, recordedOutcome } from './play-decisions.js';
export { assertNotEndless, replayChecked, replayToEnd } from './replay-checked.js';
export { Timeline } from './timeline.js';
export { valueHistory } from './value-history.js';
export { type Verdict, verdictOf, verifyOpened } from './verify.js';
