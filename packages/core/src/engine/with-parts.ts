import type { Game } from '../contract/game.js';

/** The same game with these parts in place of its own. */
export function withParts(game: Game, parts: Partial<Game> | Readonly<Record<symbol, unknown>>): Game {
  return { ...game, ...parts } as Game;
}
