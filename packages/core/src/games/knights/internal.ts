/** `#core/games/knights`: what the command and the page use of Knights. */
export { type Direction, DIRECTIONS, toward } from './cells.js';
export { knights } from './game.js';
export { OPTION_KEYS, press, selectedKnight } from './keys.js';
export { isOnMap } from './moves.js';
export { DEFAULT_OPTIONS, type Options, type Point } from './setup.js';
export * from './index.js';
