/** Putting a person or a bot in a seat. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { whyNoSearch } from '#core/bots';
import type { Game, Seat } from '#core/contract';
import { playersIn } from '#core/live';
import { formatProblem } from '#core/problem';
import type { Player, Seated } from '#core/record';
import { Warning } from '../parts/errors.js';
import type { TableProps } from './game-ui.js';
import { botModules, botsAt, findBotsAt, labelOfPlayer, peopleAt, playerLabelled } from './people.js';
import { inProgress, seatAt, type TableState } from './table-state.js';

interface SeatProps {
  readonly game: Game;
  readonly name: string;
  readonly player: Player;
  /** Bots to offer besides the usual ones. */
  readonly more?: readonly Player[];
  readonly onChange: (player: Player) => void;
}

function SeatList({ game, name, player, more = [player], onChange }: SeatProps): JSX.Element {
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

/** The table with other players. Where people shared the screen, nobody is then known to hold it. */
export function withPlayers(table: TableState, seated: Seated): TableState {
  return { ...seatAt(table, seated), holder: peopleAt(table).length > 1 ? null : table.holder };
}

/** Asks who is to play each seat whose bot is missing. Until then the seat stays a bot's, and its secrets hidden. */
export function MissingBots({ table, setTable }: TableProps): JSX.Element | null {
  if (!inProgress(table)) return null;
  const { game, match } = table.recording;
  const asked = findBotsAt(table).map(
    (bot, seat) =>
      isLeft(bot) && (
        <Warning key={seat}>
          {formatProblem(bot.left)}
          <SeatList
            game={game}
            name={`Who plays ${match.seats[seat]!.name} now? `}
            player={botsAt(table)[seat]!}
            onChange={(player) => setTable(withPlayers(table, { [seat]: player }))}
          />
        </Warning>
      ),
  );
  return <>{asked}</>;
}
