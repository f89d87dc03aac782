/** Finding the function in `evolve` for an event. */
import type { Game } from '../contract/game.js';

type Handler = (state: unknown, event: unknown, setup: unknown) => unknown;

/** The handler of this type of event. It throws if there is none. */
export function handlerOf({ evolve }: Game, type: string): Handler {
  if (Object.hasOwn(evolve, type)) return (evolve as Record<string, Handler>)[type]!;
  throw new Error(`"evolve" has no handler for the event "${type}"`);
}

const SLOTS = 64;

/** `handlerOf` with a cache, whose slots go by a type's length and first letter. A `Map` costs a simulation several percent more. */
export class Handlers {
  readonly #game: Game;
  readonly #slots = Array<{ readonly type: string; readonly handler: Handler } | undefined>(SLOTS);

  constructor(game: Game) {
    this.#game = game;
  }

  /** Empties the cache. */
  forget(): void {
    this.#slots.fill(undefined);
  }

  of(type: string): Handler {
    const slot = typeof type === 'string' ? (type.length * 7 + type.charCodeAt(0)) & (SLOTS - 1) : 0;
    const cached = this.#slots[slot];
    if (cached !== undefined && cached.type === type) return cached.handler;
    const handler = handlerOf(this.#game, type);
    this.#slots[slot] = { type, handler };
    return handler;
  }
}
