/** The address's hash names the page, so Back and reloading work. */

import { useLayoutEffect, useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import { GAME_MODULE } from '../../src/server/page-data.js';
import { modules, pageData } from './page-data.js';

export const START = 'start';
export const VIEWER = 'replay';

/** A game's page as the address has it. */
export const pageOf = (game: string): string =>
  encodeURIComponent([START, VIEWER].includes(game) ? `${game}-game` : game);

export const goTo = (page: string): void => void (location.hash = page);

/** The page that the address names, or else the one that the command's arguments ask for. */
export function usePage(): string {
  const game = pageData.start?.game ?? (modules.get(GAME_MODULE) as Game | undefined)?.name;
  const first = pageData.records.length > 0 ? VIEWER : game === undefined ? START : pageOf(game);
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => addEventListener('hashchange', () => setHash(location.hash)), []);
  return hash.slice(1) || first;
}
