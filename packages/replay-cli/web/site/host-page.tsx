import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Seated } from '#core/screen';
import { attempt } from '../parts/dialogs.js';
import { goTo, START, usePage } from '../parts/pages.js';
import type { GameUi } from '../table/game-ui.js';
import { startGame } from './ask-server.js';
import { GamesPage } from './games-page.js';
import { recordNamedBy, RecordPage } from './record-page.js';

const NEW_GAME = 'new=game';

/** The host's pages: the games, a new one, and a record. */
export function HostPage({ ui }: { readonly ui: GameUi }): JSX.Element {
  const page = usePage();
  const [last, setLast] = useState<{ id: string; setup: unknown; seated: Seated }>();
  const isStarting = useRef(false);
  useLayoutEffect(() => {
    document.title = `Host · ${ui.title}`;
    scrollTo(0, 0);
  }, [page]);

  async function begin(setup: unknown, seated: Seated = {}): Promise<void> {
    if (isStarting.current) return;
    isStarting.current = true;
    const { id } = await startGame(setup, seated).finally(() => (isStarting.current = false));
    setLast({ id, setup, seated });
    goTo(START);
  }

  function newGame(): void {
    attempt(async () => {
      if (!ui.askSetup) return goTo(NEW_GAME);
      const setup = await ui.askSetup();
      if (setup !== undefined) await begin(setup);
    });
  }

  const record = recordNamedBy(page);
  if (record) return <RecordPage key={page} ui={ui} record={record} />;
  if (page !== NEW_GAME) return <GamesPage key={last?.id} ui={ui} started={last?.id} onNewGame={newGame} />;
  return (
    <ui.Lobby
      ui={ui}
      extras={{ newGame, program: () => [{ label: 'Your games', act: () => goTo(START) }] }}
      last={last}
      onBegin={(setup, _seed, seated) => attempt(() => begin(setup, seated))}
      onCancel={() => goTo(START)}
    />
  );
}
