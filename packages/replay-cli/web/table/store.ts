import type { Seated } from '#core/record';
import { storageKey } from '../parts/storage.js';
import { playerLabelled } from './people.js';
import { bodyOf, type TableChoices, type TableState } from './table-state.js';

/**
 * Each game's table in the browser's storage, which other tabs share. `header` and `body` together are an ordinary record.
 * `writer` changes with every write, so a tab can tell that its table is out of date. These throw if the storage is full or off.
 */

type Part = 'header' | 'body' | 'choices' | 'writer';

const keyOf = (game: string, part: Part): string => storageKey(`${game}/${part}`);

/** What this tab last read or wrote. */
const known = new Map<string, { readonly writer: string | null; readonly header?: string | undefined }>();

/** Release 0.1.0 stored the labels of the players beside the record. */
type StoredChoices = TableChoices & { readonly seating?: Readonly<Record<number, string | null>> };

/** The stored game's record, and what the people had chosen. */
export function readStored(game: string): { text: string; choices: TableChoices; seated: Seated } | undefined {
  const writer = localStorage.getItem(keyOf(game, 'writer'));
  known.set(game, { writer });
  // Until an exported file has stored a game of its own, it has the one that all files of an older release shared.
  const read = (part: Part): string | null =>
    localStorage.getItem(writer ? keyOf(game, part) : `turnlog/${game}/${part}`);
  const [header, body] = [read('header'), read('body')];
  if (header === null || body === null) return undefined;
  const { seating = {}, ...choices } = JSON.parse(read('choices') ?? '{}') as StoredChoices;
  const seated = Object.fromEntries(Object.entries(seating).map(([seat, label]) => [seat, playerLabelled(label)]));
  return { text: header + body, choices, seated };
}

/** Whether another tab has stored this game since this one read or wrote it. */
export function isOutOfDate(game: string): boolean {
  return localStorage.getItem(keyOf(game, 'writer')) !== (known.get(game)?.writer ?? null);
}

export function store(game: string, table: TableState | undefined): void {
  const writer = String(crypto.getRandomValues(new Uint32Array(2)));
  // A header may be large, so it is written only once.
  const headerIsThere = table && known.get(game)?.header === table.header;
  if (!headerIsThere)
    for (const part of ['body', 'header', 'choices'] as const) localStorage.removeItem(keyOf(game, part));
  localStorage.setItem(keyOf(game, 'writer'), writer);
  known.set(game, { writer });
  if (!table) return;
  if (!headerIsThere) localStorage.setItem(keyOf(game, 'header'), table.header);
  known.set(game, { writer, header: table.header });
  localStorage.setItem(keyOf(game, 'body'), bodyOf(table));
  localStorage.setItem(keyOf(game, 'choices'), JSON.stringify({ selected: table.selected }));
}
