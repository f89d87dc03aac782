/**
 * Each game in the browser's storage, which other tabs share. `header` and `body` together are an ordinary record.
 * `writer` changes with every write, so a tab can tell that its game is out of date. These throw if the storage is full or off.
 */
import type { Seated } from '#core/record';
import { storageKey } from '../parts/storage.js';
import { playerLabelled } from '../table/seats.js';

type Part = 'header' | 'body' | 'aside' | 'choices' | 'writer' | 'whole';

const keyOf = (game: string, part: Part): string => storageKey(`${game}/${part}`);

/** A writer that starts with this sets `whole` once it has written everything. Those of release 0.1.0 do not. */
const MARKS_WHOLE = 'w';

/** The writer that this tab last read or wrote. */
const known = new Map<string, string | null>();

/** What is stored of a game. */
export interface Stored {
  readonly text: string | undefined;
  /** Records with moves that the rules in use at the time could not play. */
  readonly aside: readonly string[];
  /** Release 0.1.0 stored the players beside the record, and the piece that the keys move. */
  readonly seated: Seated;
  readonly selected: number | undefined;
  /** Whether the last write failed, so that the game had gone further than this. */
  readonly isBehind: boolean;
}

export function readStored(game: string): Stored {
  const writer = localStorage.getItem(keyOf(game, 'writer'));
  known.set(game, writer);
  // Until an exported file has stored a game of its own, it has the one that all files of an older release shared.
  const read = (part: Part): string | null =>
    localStorage.getItem(writer ? keyOf(game, part) : `turnlog/${game}/${part}`);
  const [header, body] = [read('header'), read('body')];
  const { seating = {}, selected } = JSON.parse(read('choices') ?? '{}') as {
    selected?: number;
    seating?: Record<number, string | null>;
  };
  return {
    text: header === null || body === null ? undefined : header + body,
    aside: JSON.parse(read('aside') ?? '[]') as string[],
    seated: Object.fromEntries(Object.entries(seating).map(([seat, label]) => [seat, playerLabelled(label)])),
    selected,
    isBehind: Boolean(writer?.startsWith(MARKS_WHOLE)) && read('whole') === null,
  };
}

/** Whether another tab has stored this game since this one read or wrote it. */
export function isOutOfDate(game: string): boolean {
  return localStorage.getItem(keyOf(game, 'writer')) !== (known.get(game) ?? null);
}

function writeParts(game: string, text: string | undefined, aside: readonly string[]): void {
  const remove = (part: Part): void => localStorage.removeItem(keyOf(game, part));
  const write = (part: Part, value: string): void => localStorage.setItem(keyOf(game, part), value);
  const header = text?.slice(0, text.indexOf('\n') + 1);
  // Always of one length, so that even a full storage takes it.
  const writer = MARKS_WHOLE + String(crypto.getRandomValues(new Uint32Array(1))[0]).padStart(10, '0');
  write('writer', writer);
  known.set(game, writer);
  // First, since the body that is about to be replaced may be among these.
  if (aside.length === 0) remove('aside');
  else write('aside', JSON.stringify(aside));
  // A header may be large, so it is written only once.
  const isSameGame = header === localStorage.getItem(keyOf(game, 'header'));
  if (!isSameGame) for (const part of ['body', 'header'] as const) remove(part);
  if (text !== undefined) {
    if (!isSameGame) write('header', header!);
    write('body', text.slice(header!.length));
  }
  remove('choices');
  write('whole', '');
}

/** Stores a game's record, or that it has none. A failure is noted by removing a key, which needs no room. */
export function store(game: string, text: string | undefined, aside: readonly string[]): void {
  try {
    writeParts(game, text, aside);
  } catch (error) {
    localStorage.removeItem(keyOf(game, 'whole'));
    throw error;
  }
}
