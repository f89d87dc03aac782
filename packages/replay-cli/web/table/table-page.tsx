import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { attempt } from '../parts/dialogs.js';
import { Warning } from '../parts/errors.js';
import { download } from '../parts/files.js';
import { MenuBar } from '../parts/menu-bar.js';
import type { GameUi } from './game-ui.js';
import { saveAs } from './program-menu.js';
import { MissingBots } from './seats.js';
import type { Tables } from './use-tables.js';

interface Props {
  readonly ui: GameUi;
  readonly games: readonly GameUi[];
  readonly tables: Tables;
}

/** A game's own screen, unless the game has gone on in another tab. A game that is begun or loaded gets a fresh screen. */
export function TablePage({ ui, games, tables }: Props): JSX.Element {
  const { name } = ui.game;
  const { table, warning, rescued, elsewhere } = tables.of(name);
  useEffect(() => {
    scrollTo(0, 0);
  }, [table?.id]);
  if (elsewhere)
    return (
      <>
        <MenuBar>{ui.title}</MenuBar>
        <main class="page empty">
          <p role="alert">Another tab has played on since, or begun another game.</p>
          <div class="row">
            <button class="primary" onClick={() => tables.fetch(name)}>
              Go on with that game here
            </button>
            {table && <button onClick={() => attempt(() => saveAs(table))}>Save this tab's game</button>}
          </div>
        </main>
      </>
    );
  return (
    <>
      {warning && (
        <Warning>
          {warning} {rescued && <button onClick={() => download(`${name}.jsonl`, rescued)}>Save its record</button>}
        </Warning>
      )}
      {table && <MissingBots table={table} setTable={(newer) => tables.set(name, newer)} />}
      <ui.Screen key={table?.id} ui={ui} games={games} table={table} setTable={(newer) => tables.set(name, newer)} />
    </>
  );
}
