/** Each game's table in the browser's storage: `header` and `body` together are an ordinary record. These throw if it is full or off. */
import { bodyOf, type TableState } from './table-state.js';

const keyOf = (game: string, part: 'header' | 'body' | 'writer'): string => `turnlog/${game}/${part}`;

/** Two tabs share the storage. The `writer` says whose header is there, without reading a header that may be large. */
const THIS_TAB = String(crypto.getRandomValues(new Uint32Array(2)));
const headersStored = new Map<string, string>();

export function storedRecord(game: string): string | undefined {
  const [header, body] = [localStorage.getItem(keyOf(game, 'header')), localStorage.getItem(keyOf(game, 'body'))];
  return header === null || body === null ? undefined : header + body;
}

export function store(game: string, table: TableState | undefined): void {
  const headerIsThere =
    table && headersStored.get(game) === table.header && localStorage.getItem(keyOf(game, 'writer')) === THIS_TAB;
  if (!headerIsThere) {
    for (const part of ['body', 'header', 'writer'] as const) localStorage.removeItem(keyOf(game, part));
    if (!table) return;
    localStorage.setItem(keyOf(game, 'header'), table.header);
    localStorage.setItem(keyOf(game, 'writer'), THIS_TAB);
    headersStored.set(game, table.header);
  }
  localStorage.setItem(keyOf(game, 'body'), bodyOf(table));
}
