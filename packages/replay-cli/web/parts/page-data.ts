import type { Game } from '#core';
import { defaultExportOf } from '../../src/loader/default-export.js';
import type { PageData } from '../../src/server/page-data.js';

/** What the command put into this page. */
export const pageData = JSON.parse(document.querySelector('#boot')!.textContent) as PageData;

/** The game of `--game`, if there is one. */
export async function importUsersGame(): Promise<Game | undefined> {
  if (pageData.rules === undefined) return undefined;
  const url = URL.createObjectURL(new Blob([pageData.rules], { type: 'text/javascript' }));
  return defaultExportOf(await import(/* @vite-ignore */ url)) as Game;
}
