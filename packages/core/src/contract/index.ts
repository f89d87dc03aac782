/** The part of `turnlog` that games are written with. The bundled games take nothing else from the core. */
export type { DeepReadonly } from '../json/json.js';
export { linesOf } from '../json/text-lines.js';
export type { Problem } from '../problem/problem.js';
export { type Draw, shuffle } from './chance.js';
export type { Next, Outcome } from './choice.js';
export { type Bot, type Change, type Context, defineGame, type Game, type GameTypes } from './game.js';
export type { Pressed, Span } from './key-bindings.js';
