export type { Cell } from './cells.js';
export type { Knights } from './game-types.js';
export { knights as default } from './game.js';
export { maps } from './maps.js';
export type { Effect, KnightMove } from './moves.js';
export { parseMap } from './parse-map.js';
export type { Setup } from './setup.js';
export type { Decision, Event, Knight, State } from './state.js';
export { inspect, type View } from './view.js';
