import { useEffect, useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import type { Seated } from '#core/screen';
import { CHANGES_PATH, GAME_MODULE, type News, type PageData } from '../../src/server/page-data.js';
import { defaultExportOf } from '../../src/loader/default-export.js';

/** What the command put into this page. */
export const pageData = JSON.parse(document.querySelector('#boot')!.textContent) as PageData;

/** The default exports of the user's modules, by name, once they have run. That is after this script. */
export const modules = new Map<string, unknown>();

/** The bots that the command has put into this page, by their modules. */
export const botModules = (): string[] => pageData.modules.filter((name) => name !== GAME_MODULE);

/** The bots that the command seats in this game. */
export function seatedByFlags({ name }: Pick<Game, 'name'>): Seated {
  return pageData.start?.game === name ? pageData.start.seated : {};
}

/** The setup that the command gives this game, if it gives one. */
export function setupFromFlags({ name }: Pick<Game, 'name'>): unknown {
  return pageData.start?.game === name ? pageData.start.setup : undefined;
}

/** The user's modules in their order, and then the page's own script. */
const scripts = [...document.querySelectorAll('script:not(#boot)')].map(({ textContent }) => textContent);

/** The same code for a worker. It is a classic script, since Chromium starts no module from a page that is a file. */
export function scriptOfWorker(): string {
  const running = pageData.modules.map(
    (name, at) => `turnlogModules[${JSON.stringify(name)}] = (exports) => (all[${JSON.stringify(name)}] = exports);
      await (async () => { ${scripts[at]}\n })();`,
  );
  return `'use strict';
    const turnlogExports = (async (turnlogModules, all) => { ${running.join('\n')} return all; })({}, {});
    ${scripts.at(-1)}`;
}

/** Waits for the user's modules. Then it takes every script out of the document, since the records and the maps are in them. */
export async function loadModules(): Promise<void> {
  const turnlogModules: Record<string, (exports: unknown) => void> = {};
  Object.assign(globalThis, { turnlogModules });
  const load = (name: string): Promise<unknown> =>
    new Promise((resolve, reject) => {
      turnlogModules[name] = (exports) => resolve(modules.set(name, defaultExportOf(exports)));
      addEventListener('error', ({ error }) => reject(error));
    });
  await Promise.all(pageData.modules.map(load));
  for (const script of document.querySelectorAll('script')) script.remove();
}

/** Under `--watch`: reloads when the rules change, and gives the message if they no longer load. */
export function useWatchWarning(): string | undefined {
  const [warning, setWarning] = useState<string>();
  useEffect(() => {
    if (!pageData.built) return;
    new EventSource(CHANGES_PATH).addEventListener('message', ({ data }) => {
      const news = JSON.parse(data as string) as News;
      if (news.built === pageData.built) setWarning(news.warning);
      else location.reload();
    });
  }, []);
  return warning;
}
