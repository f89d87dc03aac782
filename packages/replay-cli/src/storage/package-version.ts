import { readFileSync } from 'node:fs';

/** The package's version. The built command lies two folders below package.json. */
export const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as {
  version: string;
};
