/** The link that this page was opened by. */
import { BUILD_HEADER } from '../../src/server/page-data.js';
import { pageData } from '../parts/page-data.js';

/** Requests go here, and not to the links that the server hands out, which may name it by another address. */
export const OWN_LINK: string = location.origin + location.pathname.replace(/\/$/, '');

/** Reloads if the server now gives another page, as it does once new rules are deployed. */
export async function reloadIfOutdated(): Promise<void> {
  const response = await fetch(OWN_LINK, { method: 'HEAD' }).catch(() => undefined);
  const build = response?.headers.get(BUILD_HEADER);
  if (build && build !== pageData.served!.build) location.reload();
}
