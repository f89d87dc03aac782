import { flatMap, isLeft } from 'fp-ts/lib/Either.js';
import { useEffect, useState } from 'preact/hooks';
import { catchProblem, formatProblem } from '#core/problem';
import { openFile } from '../parts/files.js';
import { pageData } from '../parts/page-data.js';
import type { GameUi } from './game-ui.js';
import { isOutOfDate, readStored, store } from './store.js';
import { playAgain, tableAt, type TableState, withNewStateDigests } from './table-state.js';

/** A game's table, and what the page must say of it. */
export interface Kept {
  readonly table?: TableState | undefined;
  readonly warning?: string;
  /** A stored record that does not open as it is. It can still be saved. */
  readonly rescued?: string;
  /** Whether the game has gone on in another tab. Then this one must not play it. */
  readonly elsewhere?: boolean;
}

/** One table for each game, kept through a reload. */
export interface Tables {
  of(game: string): Kept;
  set(game: string, table: TableState | undefined): void;
  /** Takes the game as another tab has left it. */
  fetch(game: string): void;
}

const NO_STORAGE =
  "The browser's storage is full or off, so this game will not survive a reload. Keep it with Program, Save.";

const STATE_CHANGED =
  "The events of this game are as recorded, but today's rules lead to another state, so the position may differ. Playing on migrates it.";

/** What `work` gives, or `otherwise` if the storage is full or off. */
function withStorage(work: () => Kept, otherwise: Kept): Kept {
  try {
    return work();
  } catch {
    return { ...otherwise, warning: NO_STORAGE };
  }
}

function restore(game: string, games: readonly GameUi[]): Kept {
  const stored = readStored(game);
  if (!stored) return {};
  const { text, choices, seated } = stored;
  const opened = catchProblem(() => openFile({ file: `The stored game of ${game}`, text }, games));
  const table = flatMap(opened, (record) => catchProblem(() => tableAt(record, undefined, seated)));
  if (!isLeft(table)) return { table: { ...table.right, ...choices } };
  if (table.left.kind === 'stateChanged' && !isLeft(opened))
    return {
      table: { ...tableAt(withNewStateDigests(opened.right), undefined, seated), ...choices },
      rescued: text,
      warning: STATE_CHANGED,
    };
  const mayPlayAgain = pageData.built && !isLeft(opened) && opened.right.record.newVersions.length === 0;
  const again = mayPlayAgain ? catchProblem(() => playAgain(opened.right, seated)) : table;
  if (isLeft(again))
    return { rescued: text, warning: `${formatProblem(again.left)} It is kept until you begin another.` };
  const warning = `The rules have changed, so the game was played again from its decisions, as far as step ${again.right.recording.match.step}.`;
  return { table: { ...again.right, ...choices }, rescued: text, warning };
}

export function useTables(games: readonly GameUi[]): Tables {
  const read = (game: string): Kept => withStorage(() => restore(game, games), {});
  const [all, setAll] = useState(() => new Map(games.map(({ game }) => [game.name, read(game.name)])));
  const keep = (game: string, kept: Kept): void => setAll((before) => new Map(before).set(game, kept));

  useEffect(() => {
    const mark = ([game, kept]: [string, Kept]): [string, Kept] => [game, { ...kept, elsewhere: isOutOfDate(game) }];
    addEventListener('storage', () => setAll((before) => new Map([...before].map(mark))));
  }, []);

  function set(game: string, table: TableState | undefined): void {
    // The record from before a change of rules stays on offer for as long as that game goes on.
    const before = all.get(game);
    const kept = before?.rescued && table && before.table?.id === table.id ? { ...before, table } : { table };
    const write = (): Kept => (isOutOfDate(game) ? { table, elsewhere: true } : (store(game, table), kept));
    keep(game, withStorage(write, { table }));
  }
  return { of: (game) => all.get(game) ?? {}, set, fetch: (game) => keep(game, read(game)) };
}
