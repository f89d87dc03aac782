/** The games of the served folder, kept up to date. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { GameList } from '../../src/server/host-requests.js';
import { messageOf, Warning } from '../parts/errors.js';
import { MenuBar } from '../parts/menu-bar.js';
import type { GameUi } from '../table/game-ui.js';
import { listGames } from './ask-server.js';
import { GameCard } from './game-card.js';
import { reloadIfOutdated } from './own-link.js';
import { RecordButtons } from './record-page.js';

const POLL_MS = 2000;

interface Polled {
  readonly list?: GameList | undefined;
  readonly fault?: string;
}

/** Asks again and again while the tab is in sight, and at once when `changes` is another number. */
function useGameList(before: string | undefined, changes: number): Polled {
  const [polled, setPolled] = useState<Polled>({});
  useEffect(() => {
    let isStopped = false;
    async function poll(): Promise<void> {
      try {
        const [list] = await Promise.all([listGames(before), reloadIfOutdated()]);
        if (!isStopped) setPolled({ list });
      } catch (error) {
        if (!isStopped) setPolled(({ list }) => ({ list, fault: messageOf(error) }));
      }
    }
    void (async () => {
      while (!isStopped) {
        if (!document.hidden) await poll();
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    })();
    return () => void (isStopped = true);
  }, [before, changes]);
  return polled;
}

function Troubles({ unloadable, failed }: GameList): JSX.Element {
  return (
    <>
      {unloadable.length > 0 && (
        <details class="panel game trouble">
          <summary>
            <strong>Records that do not load ({unloadable.length})</strong>
          </summary>
          <ul>
            {unloadable.map(({ id, problem }) => (
              <li key={id} aria-label={id}>
                <p class="warning">{problem}</p>
                <RecordButtons kind="record" name={id} />
              </li>
            ))}
          </ul>
        </details>
      )}
      {failed.length > 0 && (
        <details class="panel game trouble">
          <summary>
            <strong>Failed records ({failed.length})</strong>
            <small>Each ends in a step at which the rules failed.</small>
          </summary>
          <ul>
            {failed.map((name) => (
              <li key={name} aria-label={name}>
                <code>{name}</code>
                <RecordButtons kind="failed" name={name} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

const isLoopback = (link: string): boolean => /^(127\.[\d.]+|localhost|\[::1])$/.test(new URL(link).hostname);

interface Props {
  readonly ui: GameUi;
  /** The game that has just been started here. */
  readonly started: string | undefined;
  readonly onNewGame: () => void;
}

/** The host's first page. */
export function GamesPage({ ui, started, onNewGame }: Props): JSX.Element {
  // Where each of the later pages begins, up to the one that is shown.
  const [trail, setTrail] = useState<readonly string[]>([]);
  const [changes, setChanges] = useState(0);
  const { list, fault } = useGameList(trail.at(-1), changes);
  const [first] = list?.games ?? [];
  return (
    <>
      <MenuBar>{ui.title}</MenuBar>
      {fault && <Warning>{fault} Trying again…</Warning>}
      <main class="page narrow hosting">
        <header>
          <div>
            <h2>Your games</h2>
            <p class="soft">Give each player their own link. Keep this page's address to yourself.</p>
          </div>
          <button class="primary" onClick={onNewGame}>
            New game…
          </button>
        </header>
        {first && isLoopback(first.onlooker) && (
          <p class="hint">
            These links work only on this computer. For phones on your network, serve with <code>--host 0.0.0.0</code>.
          </p>
        )}
        {list && <Troubles {...list} />}
        {list && !first && <p class="soft">There is no game here yet.</p>}
        {list?.games.map((status) => (
          <GameCard
            key={status.id}
            game={ui.game}
            status={status}
            startsOpen={status.id === (started ?? first!.id)}
            onChange={() => setChanges((count) => count + 1)}
          />
        ))}
        <div class="row">
          {trail.length > 0 && <button onClick={() => setTrail(trail.slice(0, -1))}>Newer games</button>}
          {list?.next && list.next !== trail.at(-1) && (
            <button onClick={() => setTrail([...trail, list.next!])}>Older games</button>
          )}
        </div>
      </main>
    </>
  );
}
