/** `#core/contract`: what the command and the page use of this room. It is not published. */
export type { Blank } from './forms.js';
export type { Bot, Game, OutOfTurnBot, Seat } from './game.js';
export type { Keys, Pressed, Span } from './key-bindings.js';
export { buildElement, type PictureChild, type PictureElement } from './picture.js';
export { faultOfGame, whyNoBot } from './validate-game.js';
