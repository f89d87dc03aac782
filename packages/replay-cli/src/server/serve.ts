import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { refuseInput } from '#core';

const HEADERS = { 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff', 'X-Frame-Options': 'DENY' };

/** Serves this one page, to this machine only, and gives its address. It never reads a file. */
export async function serve(page: string, port: number): Promise<string> {
  const server = createServer(({ headers, url = '', method }, response) => {
    // Another Host means that some other site's name was pointed here, to read the page from a visitor's browser.
    const ours = /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? '');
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
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
