import { BUNDLED_NAMES, type Game } from '#core';
import type { GameUi } from '../table/game-ui.js';
import { textUiOf } from './users-game.js';

const folders = import.meta.glob<GameUi>('./*/index.tsx', { eager: true, import: 'ui' });

/** The user's game, if there is one, and the bundled ones. It takes the place of one that has its name. */
export function allGames(usersGame: Game | undefined): GameUi[] {
  const bundled = BUNDLED_NAMES.toSorted().filter((name) => name !== usersGame?.name);
  return [...(usersGame ? [textUiOf(usersGame)] : []), ...bundled.map((name) => folders[`./${name}/index.tsx`]!)];
}
