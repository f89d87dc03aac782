import type { JSX } from 'preact';
import type { Keeper } from './host/keeper.js';
import { chooseFiles } from './parts/files.js';
import { pageOf } from './parts/pages.js';

interface Props {
  readonly keepers: readonly Keeper[];
  readonly onOpen: (files: readonly File[]) => void;
}

/** The first page: a game to begin, or a record to open. */
export function Start({ keepers, onOpen }: Props): JSX.Element {
  return (
    <main class="start">
      <h1>turnlog</h1>
      <p class="lead">Play a game, replay a recorded one step by step, or see where two of them part.</p>
      <div class="cards">
        {keepers.map(({ ui: { game, title, blurb, Emblem }, game: kept }) => (
          <a class="card" key={game.name} href={`#${pageOf(game.name)}`}>
            {Emblem && <Emblem />}
            <h2>{title}</h2>
            <p>{blurb}</p>
            <strong>{kept?.inProgress ? 'Go on with your game' : 'Play'} →</strong>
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
