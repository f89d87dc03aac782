import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { refuseInput } from '#core/problem';
import { CHANGES_PATH, type News } from './page-data.js';

const HEADERS = { 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff', 'X-Frame-Options': 'DENY' };

/** A server of one page. */
export interface PageServer {
  readonly address: string;
  /** Tells the open pages, and any that opens later. With `page`, that is served from now on. */
  tell(news: News, page?: string): void;
}

/** Serves this one page, to this machine only. It never reads a file. */
export async function startPageServer(page: string, port: number): Promise<PageServer> {
  const listeners = new Set<ServerResponse>();
  let lastNews = '';
  const server = createServer(({ headers, url = '', method }, response) => {
    // Another Host means that some other site's name was pointed here, to read the page from a visitor's browser.
    const ours = /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? '');
    if (ours && url === CHANGES_PATH) {
      listeners.add(response.writeHead(200, { ...HEADERS, 'Content-Type': 'text/event-stream' }));
      response.on('close', () => listeners.delete(response)).flushHeaders();
      response.write(lastNews);
      return;
    }
    const status = !ours ? 403 : url.split('?')[0] !== '/' ? 404 : method === 'GET' || method === 'HEAD' ? 200 : 405;
    response.writeHead(status, {
      ...HEADERS,
      'Content-Type': `text/${status === 200 ? 'html' : 'plain'}; charset=utf-8`,
    });
    response.end(status === 200 ? page : response.statusMessage);
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    refuseInput(
      `cannot listen on port ${port} (${(error as NodeJS.ErrnoException).code}). Choose another with --port.`,
    );
  }
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => server.close().closeAllConnections());
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    tell(news, newer = page) {
      page = newer;
      lastNews = `data: ${JSON.stringify(news)}\n\n`;
      for (const listener of listeners) listener.write(lastNews);
    },
  };
}
