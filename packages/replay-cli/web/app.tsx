/** Which page is shown, and the games in progress. */
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { NamedText } from '../src/server/page-data.js';
import { GamePage } from './host/game-page.js';
import { Keeper } from './host/keeper.js';
import { playOnFrom } from './host/program-menu.js';
import { attempt, Dialogs } from './parts/dialogs.js';
import { Boundary } from './parts/errors.js';
import { readNamed } from './parts/files.js';
import { pageData } from './parts/page-data.js';
import { goTo, pageOf, usePage, VIEWER } from './parts/pages.js';
import { useKept } from './parts/storage.js';
import { useRedraw } from './parts/use-redraw.js';
import { Start } from './start-page.js';
import type { GameUi } from './table/game-ui.js';
import type { Opened } from './viewer/open-file.js';
import { idOf, openSources } from './viewer/sources.js';
import { Viewer } from './viewer/viewer.js';

/** The files in the viewer: those that were last opened in this tab, unless the command has since been given others. */
function useFiles(): readonly [readonly NamedText[], (files: readonly NamedText[]) => void] {
  const given = useMemo(() => idOf(pageData.records), []);
  const [kept, keep] = useKept('tab', 'files', () => ({ given, files: [] as readonly NamedText[] }));
  return [
    kept.given === given && kept.files.length > 0 ? kept.files : pageData.records,
    (files) => keep({ given, files }),
  ];
}

export function App({ games }: { readonly games: readonly GameUi[] }): JSX.Element {
  const page = usePage();
  const [files, setFiles] = useFiles();
  const redraw = useRedraw();
  const keepers = useMemo(() => games.map((ui) => new Keeper(ui, redraw)), []);

  function open(chosen: readonly File[]): void {
    attempt(async () => {
      if (chosen.length === 0) return;
      if (chosen.length > 2) throw new Error('Open one record, or two to compare.');
      const read = await Promise.all(chosen.map((file) => readNamed(file, 'record')));
      openSources(read, games);
      setFiles(read);
      goTo(VIEWER);
    });
  }

  function playOn(opened: Opened, step: number): void {
    const keeper = keepers.find(({ ui }) => ui.game === opened.newest)!;
    attempt(() => playOnFrom(keeper, opened, step));
  }

  useEffect(() => {
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      open([...(event.dataTransfer?.files ?? [])]);
    });
  }, []);

  useEffect(() => {
    scrollTo(0, 0);
  }, [page, files]);

  function draw(): JSX.Element {
    const keeper = keepers.find(({ ui }) => pageOf(ui.game.name) === page);
    if (keeper) return <GamePage key={page} keeper={keeper} games={games} />;
    if (page === VIEWER && files.length > 0)
      return <Viewer key={files} files={files} games={games} onPlayOn={playOn} />;
    return <Start keepers={keepers} onOpen={open} />;
  }

  return (
    <>
      <Boundary>{draw}</Boundary>
      <Dialogs />
    </>
  );
}
