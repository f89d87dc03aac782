/** The options that the player last had, with which the next game begins. */
import { DEFAULT_OPTIONS, type Options } from '#core/games/knights';
import { keep, readKept } from '../../parts/storage.js';

const NAME = 'knights/options';

export const lastOptions = (): Options => (readKept('browser', NAME) as Options | undefined) ?? DEFAULT_OPTIONS;

export const keepOptions = (options: Options): void => keep('browser', NAME, options);

/** The setup with those options in place of its own. */
export const withLastOptions = (setup: unknown): object => ({ ...(setup as object), options: lastOptions() });
