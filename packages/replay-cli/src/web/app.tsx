/** Which page is shown, and the games in progress. The address's hash names the page, so Back and reloading work. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Refusal } from '#core/engine/refusal';
import { differentGames } from '#core/record/open-record';
import { boot } from './boot.js';
import { type Opened, openFile, readRecord } from './files.js';
import { GAMES } from './games/all.js';
import { attempt, Dialogs } from './parts/dialogs.js';
import { Start } from './start.js';
import { mayLeave } from './table/program.js';
import { sessionAt } from './table/session.js';
import { useSessions } from './table/use-sessions.js';
import { Viewer } from './viewer/viewer.js';

const VIEWER = 'replay';

const pageNow = (): string => decodeURIComponent(location.hash.slice(1));

function goTo(page: string): void {
  location.hash = encodeURIComponent(page);
}

export function App(): JSX.Element {
  const [records, setRecords] = useState(() => boot.records.map(({ file, text }) => openFile(file, text)));
  const [page, setPage] = useState(() => pageNow() || (records.length > 0 ? VIEWER : 'start'));
  const { sessions, setSession, warning } = useSessions();

  function open(files: readonly File[]): void {
    attempt(async () => {
      if (files.length === 0) return;
      if (files.length > 2) throw new Error('Open one record, or two to compare.');
      const [a, b] = await Promise.all(files.map(readRecord));
      const problem = differentGames(a!.game, b?.game);
      if (problem) throw new Refusal(problem);
      setRecords(b ? [a!, b] : [a!]);
      goTo(VIEWER);
    });
  }

  function playOn(opened: Opened, step: number): void {
    attempt(async () => {
      const { name } = opened.game;
      const session = sessionAt(opened, step);
      if (!(await mayLeave(sessions[name]))) return;
      setSession(name, session);
      goTo(name);
    });
  }

  useEffect(() => {
    addEventListener('hashchange', () => setPage(pageNow() || (boot.records.length > 0 ? VIEWER : 'start')));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      open([...(event.dataTransfer?.files ?? [])]);
    });
  }, []);

  useEffect(() => {
    scrollTo(0, 0);
  }, [page, records]);

  const shown = GAMES.find(({ game }) => game.name === page);
  return (
    <>
      {warning && (
        <p class="warning" role="alert">
          {warning}
        </p>
      )}
      {shown ? (
        <shown.Screen
          key={page}
          shown={shown}
          session={sessions[page]}
          setSession={(session) => setSession(page, session)}
        />
      ) : page === VIEWER && records.length > 0 ? (
        <Viewer key={records} records={records} onPlayOn={playOn} />
      ) : (
        <Start sessions={sessions} onOpen={open} />
      )}
      <Dialogs />
    </>
  );
}
