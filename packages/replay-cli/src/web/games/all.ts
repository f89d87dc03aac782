import { usersGame } from '../boot.js';
import { knights } from './knights/index.js';
import { monopoly } from './monopoly/index.js';
import { plainly } from './plain.js';
import type { Shown } from './shown.js';

const BUNDLED = [knights, monopoly];

/** The user's game, if there is one, and the bundled ones. It takes the place of one that has its name. */
export const GAMES: readonly Shown[] = [
  ...(usersGame ? [plainly(usersGame)] : []),
  ...BUNDLED.filter(({ game }) => game.name !== usersGame?.name),
];
