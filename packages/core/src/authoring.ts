/** The part of `turnlog` that games are written with. The bundled games import this alone, so they load no tool. */
export type { Draw } from './engine/chance.js';
export {
  type Bot,
  type Change,
  type Context,
  defineGame,
  type Game,
  type GameTypes,
  type Next,
  type Outcome,
} from './engine/game.js';
export type { DeepReadonly } from './engine/json.js';
export type { Pressed, Span } from './engine/keys.js';
export { linesOf } from './engine/lines.js';
export type { Problem } from './engine/problem.js';
export { shuffle } from './engine/shuffle.js';
