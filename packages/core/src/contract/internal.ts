/** `#core/contract`: what the command and the page use of this room. It is not published. */
export type { Blank } from './forms.js';
export type { Bot, Game, Seat } from './game.js';
export type { Keys, Pressed, Span } from './key-bindings.js';
export { buildElement, type PictureChild, type PictureElement } from './picture.js';
export { faultOfGame } from './validate-game.js';
