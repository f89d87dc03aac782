import type { Game } from '#core/contract';
import { BUNDLED_NAMES } from '#core/games';
import { KINDS_OF_FILE } from '../parts/files.js';
import type { GameUi } from '../table/game-ui.js';
import { uiOfUsersGame } from './users-game/screen.js';

const folders = import.meta.glob<GameUi>('./*/index.tsx', { eager: true, import: 'ui' });

KINDS_OF_FILE.push(...Object.values(folders).flatMap(({ files = [] }) => files));

/** The user's game, if there is one, and the bundled ones. It takes the place of one that has its name. */
export function allGames(usersGame: Game | undefined): GameUi[] {
  const bundled = BUNDLED_NAMES.toSorted().filter((name) => name !== usersGame?.name);
  return [...(usersGame ? [uiOfUsersGame(usersGame)] : []), ...bundled.map((name) => folders[`./${name}/index.tsx`]!)];
}
