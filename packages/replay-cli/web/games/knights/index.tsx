import type { JSX } from 'preact';
import type { Game } from '#core/contract';
import { knights as game, parseMap, type Setup, type View } from '#core/games/knights';
import type { DeepReadonly } from '#core/json';
import type { GameUi, PictureProps } from '../../table/game-ui.js';
import { Board } from './board.js';
import { chooseMap } from './dialogs.js';
import { withLastOptions } from './options.js';
import { Dragon, KnightPicture } from './pictures.js';
import { Lobby, Screen } from './screen.js';
import './knights.css';

/** The board, around the knight who has just been ordered. */
function Picture({ shown, decision }: PictureProps): JSX.Element {
  const view = shown.view as DeepReadonly<View>;
  const knight =
    view.knights[parseInt(String(decision)) - 1] ??
    view.knights.find(({ status }) => status === 'board') ??
    view.knights[0]!;
  return <Board view={view} centre={knight} selected={knight.number} whole={shown.whole?.setup as Setup | undefined} />;
}

function Emblem(): JSX.Element {
  return (
    <svg viewBox="0 0 260 50" aria-hidden="true">
      {(['ordinary', 'eater', 'builder', 'jumper'] as const).map((kind, index) => (
        <g key={kind} transform={`translate(${index * 50})`}>
          <KnightPicture kind={kind} number={(index + 1) as 1} />
        </g>
      ))}
      <g transform="translate(260) scale(-1 1)">
        <Dragon />
      </g>
    </svg>
  );
}

export const ui: GameUi = {
  game: game as unknown as Game,
  title: 'Knights in the labyrinth',
  blurb: "Lead five knights through the fog to the dragon's lair. No dice: only teeth, bricks and good timing.",
  files: [{ parse: parseMap, advice: 'a map for Knights. Open it there with Program, New game, Map file.' }],
  Emblem,
  Lobby,
  Screen,
  Picture,
  askSetup: chooseMap,
  nameOf: (setup) => (setup as Setup).name,
  setupAgain: withLastOptions,
  pacesOnlyBots: true,
};
