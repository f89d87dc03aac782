import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { seatedIn } from '#core/live';
import { attempt } from '../parts/dialogs.js';
import { type Item, MenuBar } from '../parts/menu-bar.js';
import type { GameUi } from '../table/game-ui.js';
import { TableScreen } from '../table/table-screen.js';
import { extrasOf } from './extras.js';
import type { Keeper } from './keeper.js';
import type { LocalGame } from './local-game.js';
import { Notices } from './notices.js';
import { newGame, programMenu, saveAs } from './program-menu.js';
import { begin } from './recordings.js';

interface Props {
  readonly keeper: Keeper;
  /** Every game of the page. */
  readonly games: readonly GameUi[];
}

function Elsewhere({ keeper }: Pick<Props, 'keeper'>): JSX.Element {
  const { ui, game } = keeper;
  return (
    <>
      <MenuBar>{ui.title}</MenuBar>
      <main class="page empty">
        <p role="alert">Another tab has played on since, or begun another game.</p>
        <div class="row">
          <button class="primary" onClick={() => keeper.fetch()}>
            Go on with that game here
          </button>
          {game && <button onClick={() => attempt(() => saveAs(game))}>Save this tab's game</button>}
        </div>
      </main>
    </>
  );
}

/** The page of a game that is kept here: its lobby, or its screen. A game that is begun or loaded gets a fresh screen. */
export function GamePage({ keeper, games }: Props): JSX.Element {
  const { ui, game, isElsewhere } = keeper;
  const [leaving, setLeaving] = useState<LocalGame>();
  const shown = isElsewhere || game === leaving ? undefined : game;
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!shown) return undefined;
    shown.isShown = true;
    return () => void (shown.isShown = false);
  }, [shown]);
  if (isElsewhere) return <Elsewhere keeper={keeper} />;

  const onNewGame = (): void => attempt(() => newGame(keeper, () => setLeaving(game)));
  const menu = {
    newGame: onNewGame,
    program: (own: readonly Item[] = []) => programMenu(keeper, games, onNewGame, own),
  };
  const recording = game?.recording;
  const setup = recording?.game === ui.game ? recording.match.setup : undefined;
  return (
    <>
      <Notices keeper={keeper} />
      {shown ? (
        <TableScreen
          key={shown}
          ui={ui}
          table={shown.table}
          extras={{ ...extrasOf(shown, ui.game.name), ...menu, name: ui.nameOf?.(setup) }}
        />
      ) : (
        <ui.Lobby
          ui={ui}
          extras={menu}
          last={recording && { setup, seated: seatedIn(recording) }}
          onBegin={(...how) => keeper.replace(begin(ui.game, ...how))}
          onCancel={game && (() => setLeaving(undefined))}
        />
      )}
    </>
  );
}
