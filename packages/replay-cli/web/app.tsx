/** Which page is shown, and the games in progress. The address's hash names the page, so Back and reloading work. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { differentGames, refuse } from '#core';
import { attempt, Dialogs } from './parts/dialogs.js';
import { type Opened, openFile, readRecord } from './parts/files.js';
import { pageData } from './parts/page-data.js';
import { pageOf, Start } from './start-page.js';
import type { GameUi } from './table/game-ui.js';
import { mayLeave } from './table/program-menu.js';
import { tableAt } from './table/table-state.js';
import { useTables } from './table/use-tables.js';
import { Viewer } from './viewer/viewer.js';

const VIEWER = 'replay';

const pageNow = (): string => decodeURIComponent(location.hash.slice(1));

function goTo(page: string): void {
  location.hash = encodeURIComponent(page);
}

export function App({ games }: { readonly games: readonly GameUi[] }): JSX.Element {
  const [records, setRecords] = useState(() => pageData.records.map(({ file, text }) => openFile(file, text, games)));
  const [page, setPage] = useState(() => pageNow() || (records.length > 0 ? VIEWER : 'start'));
  const { tables, setTable, warning } = useTables(games);

  function open(files: readonly File[]): void {
    attempt(async () => {
      if (files.length === 0) return;
      if (files.length > 2) throw new Error('Open one record, or two to compare.');
      const [a, b] = await Promise.all(files.map((file) => readRecord(file, games)));
      const problem = differentGames(a!.game, b?.game);
      if (problem) refuse(problem);
      setRecords(b ? [a!, b] : [a!]);
      goTo(VIEWER);
    });
  }

  function playOn(opened: Opened, step: number): void {
    attempt(async () => {
      const { name } = opened.game;
      const table = tableAt(opened, step);
      if (!(await mayLeave(tables[name]))) return;
      setTable(name, table);
      goTo(pageOf(name));
    });
  }

  useEffect(() => {
    addEventListener('hashchange', () => setPage(pageNow() || (pageData.records.length > 0 ? VIEWER : 'start')));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      open([...(event.dataTransfer?.files ?? [])]);
    });
  }, []);

  useEffect(() => {
    scrollTo(0, 0);
  }, [page, records]);

  const uiOf = (name: string): GameUi | undefined => games.find(({ game }) => game.name === name);
  const ui = games.find(({ game }) => pageOf(game.name) === page);
  return (
    <>
      {warning && (
        <p class="warning" role="alert">
          {warning}
        </p>
      )}
      {ui ? (
        <ui.Screen
          key={page}
          ui={ui}
          games={games}
          table={tables[ui.game.name]}
          setTable={(table) => setTable(ui.game.name, table)}
        />
      ) : page === VIEWER && records.length > 0 ? (
        <Viewer
          key={records}
          records={records}
          Picture={(uiOf(records[0]!.game.name) ?? games[0]!).Picture}
          onPlayOn={playOn}
        />
      ) : (
        <Start games={games} tables={tables} onOpen={open} />
      )}
      <Dialogs />
    </>
  );
}
