/** `#core/games/knights`: what the command and the page use of Knights. */
export { cellOnMap, type Direction, DIRECTIONS, toward, withinSeen } from './cells.js';
export { knights } from './game.js';
export { OPTION_KEYS, press, selectedKnight } from './keys.js';
export { isOnMap } from './moves.js';
export { DEFAULT_OPTIONS, type Options, type Point } from './setup.js';
export * from './index.js';
export { knightAt } from './state.js';
