import type { JSX } from 'preact';
import { chooseFiles } from './parts/files.js';
import { pageOf } from './parts/pages.js';
import type { GameUi } from './table/game-ui.js';
import { inProgress } from './table/table-state.js';
import type { Tables } from './table/use-tables.js';

interface Props {
  readonly games: readonly GameUi[];
  readonly tables: Tables;
  readonly onOpen: (files: readonly File[]) => void;
}

/** The first page: a game to begin, or a record to open. */
export function Start({ games, tables, onOpen }: Props): JSX.Element {
  return (
    <main class="start">
      <h1>turnlog</h1>
      <p class="lead">Play a game, replay a recorded one step by step, or see where two of them part.</p>
      <div class="cards">
        {games.map(({ game, title, blurb, Emblem }) => (
          <a class="card" key={game.name} href={`#${pageOf(game.name)}`}>
            {Emblem && <Emblem />}
            <h2>{title}</h2>
            <p>{blurb}</p>
            <strong>{inProgress(tables.of(game.name).table) ? 'Go on with your game' : 'Play'} →</strong>
          </a>
        ))}
      </div>
      <section class="drop">
        <button class="primary" onClick={() => void chooseFiles({ multiple: true }).then(onOpen)}>
          Open a record…
        </button>
        <p>Or drop one anywhere. Two records open side by side.</p>
      </section>
    </main>
  );
}
