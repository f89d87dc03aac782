import type { JSX } from 'preact';
import { type Game, type Seat, whyNoSearch } from '#core';
import { GAME_MODULE } from '../../src/server/page-data.js';
import { modules } from '../parts/page-data.js';
import { botsOf } from './people.js';
import type { TableChoices } from './table-state.js';

interface Props {
  readonly game: Game;
  readonly seats: readonly Seat[];
  readonly seating: TableChoices['seating'];
  readonly onChange: (seating: TableChoices['seating']) => void;
}

/** A list for each seat, to put a person or a bot there. */
export function Seats({ game, seats, seating, onChange }: Props): JSX.Element {
  const taken = botsOf(seats, seating);
  const offered = [
    ...Object.keys(game.bots ?? {}),
    'random',
    ...(whyNoSearch(game) ? [] : ['search']),
    ...modules.keys(),
    ...taken,
  ];
  const bots = [...new Set(offered)].filter((name): name is string => name !== null && name !== GAME_MODULE);
  return (
    <div class="seats">
      {seats.map(({ name }, seat) => (
        <label key={seat}>
          {name}
          <select
            value={taken[seat] ?? ''}
            onChange={({ currentTarget }) => onChange({ ...seating, [seat]: currentTarget.value || null })}
          >
            <option value="">a person</option>
            {bots.map((bot) => (
              <option key={bot} value={bot}>
                the bot {bot}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}
