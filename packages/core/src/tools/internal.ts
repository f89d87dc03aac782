/** `#core/tools`: what the command and the page use of this room. It is not published. */
export { type Failure, inOrderOfLaws, twinOf } from './failure.js';
export { failureOfStall, replayFailure, tryShorterGames } from './stalled-game.js';
export type { Variant } from './variant.js';
