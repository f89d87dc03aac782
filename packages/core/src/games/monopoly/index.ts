export { parsePlayers, parseTiles } from './config.js';
export { example } from './example-setup.js';
export { monopoly as default } from './game.js';
export type { Player, Setup, Tile } from './setup.js';
export type { Decision, Event, Monopoly, State } from './state.js';
