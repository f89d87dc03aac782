/** Putting a person or a bot in a seat. */
import type { JSX } from 'preact';
import type { Game, Seat } from '#core/contract';
import { type Player, playersIn, type Seated, whyNoSearch } from '#core/screen';
import { botModules } from '../parts/page-data.js';

/** A bot's name or that of its module, or null for a person. */
export const labelOfPlayer = (player: Player): string | null =>
  typeof player === 'string' ? player : (player?.module ?? null);

/** The player that has this label. */
export const playerLabelled = (label: string | null): Player =>
  label !== null && botModules().includes(label) ? { module: label } : label;

interface SeatProps {
  readonly game: Game;
  readonly name: string;
  readonly player: Player;
  /** Bots to offer besides the usual ones. */
  readonly more?: readonly Player[];
  readonly onChange: (player: Player) => void;
}

/** The list for one seat. */
export function SeatList({ game, name, player, more = [player], onChange }: SeatProps): JSX.Element {
  const usual = [...Object.keys(game.bots ?? {}), 'random', ...(whyNoSearch(game) ? [] : ['search']), ...botModules()];
  const bots = [...new Set([...usual, ...more.map(labelOfPlayer)])].filter((label) => label !== null);
  return (
    <label>
      {name}
      <select
        value={labelOfPlayer(player) ?? ''}
        onChange={({ currentTarget }) => onChange(playerLabelled(currentTarget.value || null))}
      >
        <option value="">a person</option>
        {bots.map((bot) => (
          <option key={bot} value={bot}>
            the bot {bot}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  readonly game: Game;
  readonly seats: readonly Seat[];
  readonly seated: Seated;
  readonly onChange: (seated: Seated) => void;
}

/** A list for each seat. */
export function Seats({ game, seats, seated, onChange }: Props): JSX.Element {
  const players = playersIn(seats, seated);
  return (
    <div class="seats">
      {seats.map(({ name }, seat) => (
        <SeatList
          key={seat}
          game={game}
          name={name}
          player={players[seat]!}
          more={players}
          onChange={(player) => onChange({ ...seated, [seat]: player })}
        />
      ))}
    </div>
  );
}
