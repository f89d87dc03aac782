import { BUNDLED_NAMES } from '#core/games';
import type { BundledGame } from './bundled-game.js';

const folders = import.meta.glob<BundledGame>('./*/index.ts', { eager: true, import: 'bundled' });

/** The games that ship with turnlog, by name. */
export const BUNDLED: ReadonlyMap<string, BundledGame> = new Map(
  BUNDLED_NAMES.map((name) => [name, folders[`./${name}/index.ts`]!]),
);
