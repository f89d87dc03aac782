/** The controls that a screen has because its game is kept in this page. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { seatsAsked } from '#core/engine';
import { seatedIn } from '#core/live';
import { attempt } from '../parts/dialogs.js';
import { useSpareFocus } from '../parts/use-spare-focus.js';
import type { Extras } from '../table/game-ui.js';
import { Seats } from '../table/seats.js';
import type { LocalGame } from './local-game.js';
import { type Pace, paceOf, PACES, setPace } from './pace.js';
import { audienceAt, handOverTo, peopleAt, peopleWhoMayMove, whoMayUndo } from './people.js';
import { saveAs } from './program-menu.js';

const nameOf = ({ recording }: LocalGame, seat: number): string => recording.match.seats[seat]!.name;

function PaceList({ game }: { readonly game: string }): JSX.Element {
  const [pace, show] = useState(() => paceOf(game));
  function pick(picked: Pace): void {
    setPace(game, picked);
    show(picked);
  }
  return (
    <label class="inline">
      Pace{' '}
      <select value={pace} onChange={(event) => pick(event.currentTarget.value as Pace)}>
        {Object.keys(PACES).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

/** Stands between two people. Until the next has taken the screen, it shows only what an onlooker may know. */
function HandOver({ name, onTake }: { readonly name: string; readonly onTake: () => void }): JSX.Element {
  return (
    <div class="question hand-over" ref={useSpareFocus<HTMLDivElement>()} tabIndex={-1}>
      <strong role="status">Hand the screen to {name}.</strong>
      <button class="primary" onClick={onTake}>
        I am {name}
      </button>
    </div>
  );
}

/** Lets another person who has a move take the screen. */
function moveAs(game: LocalGame): JSX.Element | undefined {
  const people = peopleWhoMayMove(game);
  const shown = handOverTo(game) ?? audienceAt(game);
  const asked = seatsAsked(game.recording.match.next);
  if (!game.inProgress || people.every((seat) => seat === shown)) return undefined;
  return (
    <div class="row" role="group" aria-label="Move as">
      <small>Move as</small>
      {people.map((seat) => (
        <button key={seat} aria-pressed={seat === shown} onClick={() => game.choose(seat)}>
          {nameOf(game, seat)}
          {asked.includes(seat) && <small> (asked)</small>}
        </button>
      ))}
    </div>
  );
}

function undo(game: LocalGame): JSX.Element {
  const seat = whoMayUndo(game);
  return (
    <button class="undo" disabled={seat === undefined} onClick={() => attempt(() => game.undo(seat!))}>
      {seat !== undefined && peopleAt(game.recording).length > 1 ? `Undo for ${nameOf(game, seat)}` : 'Undo'}
    </button>
  );
}

function players(game: LocalGame): JSX.Element {
  const { recording } = game;
  return (
    <details class="panel">
      <summary>Who plays</summary>
      <Seats
        game={recording.game}
        seats={recording.match.seats}
        seated={seatedIn(recording)}
        onChange={(seated) => attempt(() => game.seat(seated))}
      />
    </details>
  );
}

/** All of them but the Program menu. `name` is that of the newest rules. */
export function extrasOf(game: LocalGame, name: string): Extras {
  const next = game.inProgress ? handOverTo(game) : undefined;
  return {
    save: () => attempt(() => saveAs(game)),
    pace: game.isPaced && <PaceList game={name} />,
    roll: game.awaitsRoll ? () => game.roll() : undefined,
    undo: undo(game),
    handOver: next !== undefined && (
      <HandOver key={`to ${next}`} name={nameOf(game, next)} onTake={() => game.take(next)} />
    ),
    moveAs: moveAs(game),
    players: players(game),
    isUndoable: (decision) => game.isUndoable(decision),
    isFailureShown: () => game.failure !== undefined,
  };
}
