import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import type { Player } from '#core/screen';
import type { GameStatus } from '../../src/server/host-requests.js';
import { attempt } from '../parts/dialogs.js';
import { Warning } from '../parts/errors.js';
import { SeatList } from '../table/seats.js';
import { changePlayers } from './ask-server.js';
import { LinkButtons } from './link-buttons.js';
import { RecordButtons } from './record-page.js';
import { describeStanding } from './standing.js';

interface Props {
  readonly game: Game;
  readonly status: GameStatus;
  readonly startsOpen: boolean;
  readonly onChange: () => void;
}

/** When the game began, in the reader's time. A record that was put into the folder by hand goes by its name. */
function titleOf(id: string): string {
  const [, day, hours, minutes] = /^(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d-[\da-f]+$/.exec(id) ?? [];
  if (!day) return id;
  return new Date(`${day}T${hours}:${minutes}Z`).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
}

/** One game for its host: where it stands, who plays, and its links. */
export function GameCard({ game, status, startsOpen, onChange }: Props): JSX.Element {
  const { id, players, seats, onlooker, step, waitingFor, failure } = status;
  const [isOpen, setOpen] = useState(startsOpen);
  const seatPlayer = (seat: number, player: Player): void =>
    attempt(() => changePlayers(id, { [seat]: player }).finally(onChange));
  return (
    <details class="panel game" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <strong>{failure ? 'Stopped' : describeStanding(status, players)}</strong>
        <small title={id}>
          {titleOf(id)} · step {step} · {players.map(({ name }) => name).join(', ')}
        </small>
      </summary>
      {failure && <Warning>{failure}</Warning>}
      <ul>
        {players.map(({ name, bot = null }, seat) => (
          <li key={seat} aria-label={name} class={waitingFor.includes(seat) ? 'awaited' : ''}>
            <SeatList game={game} name={name} player={bot} onChange={(player) => seatPlayer(seat, player)} />
            <LinkButtons whose={name} link={seats[seat]!} />
          </li>
        ))}
        <li aria-label="Onlookers">
          <span>Onlookers</span>
          <LinkButtons whose="onlookers" link={onlooker} />
        </li>
        <li>
          <small>The record has every secret.</small>
          <RecordButtons kind="record" name={id} />
        </li>
      </ul>
    </details>
  );
}
