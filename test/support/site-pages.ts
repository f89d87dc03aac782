// A seat's or an onlooker's link, open in a browser.
import { expect } from 'vitest';
import { openPage } from './browser.js';
import { until } from './cli.js';

export const PHONE = { width: 390, height: 780 };

/** A window of its own, whose `seen` is what it has last been told. It may ask only its link, and with no Referer. */
export async function openLink(link, viewport?) {
  const page = await openPage('about:blank', { viewport });
  // The browser logs every refusal, and every try to reconnect.
  page.removeAllListeners('console');
  page.removeAllListeners('request');
  page.on('request', (request) => {
    expect.soft([request.url().slice(0, link.length), request.headers().referer ?? '']).toEqual([link, '']);
  });
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => payload.length > 0 && (page.seen = JSON.parse(payload))),
  );
  await page.goto(link);
  await until(() => expect(page.seen).toBeDefined());
  return page;
}
