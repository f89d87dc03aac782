import type { Game } from '../contract/game.js';

/** The same game with these parts in place of its own. It inherits the rest, since a game may be an instance of a class. */
export function withParts(game: Game, parts: Partial<Game> | Readonly<Record<symbol, unknown>>): Game {
  return Object.create(game, Object.getOwnPropertyDescriptors(parts) as PropertyDescriptorMap) as Game;
}
