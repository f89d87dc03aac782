/** `#core/games/monopoly`: what the command and the page use of Monopoly. */
export { termsOf } from './describe.js';
export { monopoly } from './game.js';
export { status } from './render.js';
export { LIMITS, PLAYER_KINDS } from './setup.js';
export * from './index.js';
