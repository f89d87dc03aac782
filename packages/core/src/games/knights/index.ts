export type { Cell } from './cells.js';
export type { Knights } from './game-types.js';
export { knights as default } from './game.js';
export { maps } from './maps.js';
export type { Effect, KnightMove } from './moves.js';
export { parseMap } from './parse-map.js';
export type { Setup, StoreKind } from './setup.js';
export type { Decision, Event, Knight, KnightNumber, State } from './state.js';
export { inspect, type Inspected, type View } from './view.js';
