import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { left, map, right } from 'fp-ts/lib/Either.js';
import type { Game } from '#core/contract';
import { maps } from '#core/games/knights';
import { unwrap } from '#core/problem';
import { readWith, STANDARD_INPUT } from '../../storage/read-file.js';
import { warn } from '../../terminal/output.js';
import type { BundledGame } from '../bundled-game.js';

const NAMES = Object.keys(maps) as (keyof typeof maps)[];

/** The flag and the files of Knights. */
export const bundled: BundledGame = {
  load: async () => (await import('turnlog/games/knights')).default as unknown as Game,

  example: async () => unwrap((await import('turnlog/games/knights')).parseMap(maps[NAMES[0]!])),

  options: () => [
    new Option('--map <file-or-name>', `a map file, or one of ${NAMES.join(', ')} (default: ${NAMES[0]})`),
  ],

  async setup(flags, base) {
    const asked = flags.map as string | undefined;
    if (base && asked === undefined) return right(base);
    if (asked === undefined) warn(`Using the map ${NAMES[0]}. Choose another with --map.`);
    const { parseMap } = await import('turnlog/games/knights');
    const named = NAMES.find((name) => name === (asked?.toLowerCase() ?? NAMES[0]));
    if (!named && asked !== STANDARD_INPUT && !existsSync(asked!)) {
      return left({
        kind: 'unknownName',
        what: 'map',
        name: asked!,
        known: NAMES,
        hint: 'There is no such file either.',
      });
    }
    // A map file has no options, so those of --setup stay.
    const options = base && 'options' in base ? { options: base.options } : {};
    return map((setup: object) => ({ ...setup, ...options }))(
      named ? parseMap(maps[named]) : await readWith(asked!, parseMap),
    );
  },
};
