import { useState } from 'preact/hooks';
import { ProblemError } from '#core';
import { openFile } from '../parts/files.js';
import type { GameUi } from './game-ui.js';
import { store, storedRecord } from './local-storage.js';
import { tableAt, type TableState } from './table-state.js';

interface Kept {
  readonly tables: Readonly<Record<string, TableState | undefined>>;
  readonly warning?: string | undefined;
}

const NO_STORAGE =
  "The browser's storage is full or off, so this game will not survive a reload. Keep it with Program, Save.";

function restore(games: readonly GameUi[]): Kept {
  const tables: Record<string, TableState> = {};
  let warning: string | undefined;
  for (const { game } of games) {
    try {
      const text = storedRecord(game.name);
      if (text !== undefined) tables[game.name] = tableAt(openFile(`The stored game of ${game.name}`, text, games));
    } catch (error) {
      warning = error instanceof ProblemError ? `${error.message} It is kept until you begin another.` : NO_STORAGE;
    }
  }
  return { tables, warning };
}

/** One table for each game, kept through a reload. The warning says if that cannot be done. */
export function useTables(
  games: readonly GameUi[],
): Kept & { readonly setTable: (game: string, table: TableState | undefined) => void } {
  const [kept, setKept] = useState(() => restore(games));
  function setTable(game: string, table: TableState | undefined): void {
    let warning: string | undefined;
    try {
      store(game, table);
    } catch {
      warning = NO_STORAGE;
    }
    setKept(({ tables }) => ({ tables: { ...tables, [game]: table }, warning }));
  }
  return { ...kept, setTable };
}
