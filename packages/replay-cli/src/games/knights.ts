import { Option } from 'commander';
import { left, map, right } from 'fp-ts/lib/Either.js';
import { existsSync } from 'node:fs';
import type { Game } from '#core/engine/game';
import { maps } from '#core/games/knights/maps';
import { readWith } from '../files/read.js';
import { warn } from '../terminal/output.js';
import type { Bundled } from './bundled.js';

const NAMES = Object.keys(maps) as (keyof typeof maps)[];

/** The flag and the files of Knights. */
export const knights: Bundled = {
  load: async () => (await import('#core/games/knights/game')).knights as unknown as Game,

  options: () => [
    new Option('--map <file-or-name>', `a map file, or one of ${NAMES.join(', ')} (default: ${NAMES[0]})`),
  ],

  async setup(flags, base) {
    const asked = flags.map as string | undefined;
    if (base && asked === undefined) return right(base);
    if (asked === undefined) warn(`Using the map ${NAMES[0]}. Choose another with --map.`);
    const { parseMap } = await import('#core/games/knights/parse-map');
    const bundled = NAMES.find((name) => name === (asked?.toLowerCase() ?? NAMES[0]));
    if (!bundled && !existsSync(asked!)) {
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
      bundled ? parseMap(maps[bundled]) : readWith(asked!, parseMap),
    );
  },
};
