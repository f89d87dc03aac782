/** The part of `turnlog` that games are written with. The bundled games take nothing else from the core. */
export type { DeepReadonly } from '../json/json.js';
export { type Line, linesOf } from '../json/text-lines.js';
export type { OrProblem, Problem } from '../problem/problem.js';
export { type Draw, shuffle } from './chance.js';
export type { Asked, Asking, Choice, Outcome, Next } from './choice.js';
export { type Blank, type Filled, type Form, oneOf, ordered, range, some } from './forms.js';
export {
  type AsyncBot,
  type AsyncOutOfTurnBot,
  type Bot,
  type Change,
  type Context,
  type DecisionOf,
  defineGame,
  type Emitted,
  type EventOf,
  type Game,
  type GameTypes,
  type OutOfTurnBot,
  type ViewOf,
} from './game.js';
export type { ImaginedGame } from './imagined-game.js';
export type { Pressed, Span } from './key-bindings.js';
export type { BuildElement, PictureChild, PictureElement } from './picture.js';
