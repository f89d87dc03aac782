import type { Game } from '#core';
import { defaultExportOf } from '../../src/loader/default-export.js';
import type { PageData } from '../../src/server/page-data.js';

/** What the command put into this page. */
export const pageData = JSON.parse(document.querySelector('#boot')!.textContent) as PageData;

/** The game of `--game`, if there is one. Its module runs after this script. */
export function usersGame(): Promise<Game | undefined> {
  return new Promise((resolve, reject) => {
    if (!document.querySelector('script[type=module]')) resolve(undefined);
    Object.assign(globalThis, { turnlogLoaded: (exports: unknown) => resolve(defaultExportOf(exports) as Game) });
    addEventListener('error', ({ error }) => reject(error));
  });
}
