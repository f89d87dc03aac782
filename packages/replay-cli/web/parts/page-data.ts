import { useEffect, useState } from 'preact/hooks';
import { CHANGES_PATH, type News, type PageData } from '../../src/server/page-data.js';
import { defaultExportOf } from '../../src/loader/default-export.js';

/** What the command put into this page. */
export const pageData = JSON.parse(document.querySelector('#boot')!.textContent) as PageData;

/** The default exports of the user's modules, by name, once they have run. That is after this script. */
export const modules = new Map<string, unknown>();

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
