import type { DeepReadonly } from '../../contract/index.js';
import { alignColumns, count, figure } from '../format-text.js';
import { termsOf } from './describe.js';
import { tileOnOffer } from './rules.js';
import type { Setup as MutableSetup } from './setup.js';
import type { State as MutableState } from './state.js';

type State = DeepReadonly<MutableState>;
type Setup = DeepReadonly<MutableSetup>;

function tileTable({ owners }: State, { tiles, players }: Setup): string {
  const rows = tiles.map((tile, index) => {
    const owner = players[owners[index] ?? -1]?.name ?? (tile.kind === 'ownable' ? '(free)' : '');
    return [String(index), tile.name, tile.kind, termsOf(tile), owner];
  });
  return alignColumns([['#', 'Tile', 'Kind', 'Terms', 'Owner'], ...rows], [1, 2, 3, 4]);
}

/** The players who are left, then those who are out, in the order in which they lost. */
function playerTable(state: State, { tiles, players }: Setup): string {
  const left = [...players.keys()].filter((seat) => !state.losers.includes(seat));
  const rows = [...left, ...state.losers].map((seat, row) => {
    const { name, kind } = players[seat]!;
    const { money, tile, jail } = state.players[seat]!;
    const status = row >= left.length ? `out (${row - left.length + 1})` : seat === state.winner ? 'winner' : 'in';
    return [name, kind, figure(money), `${tile} ${tiles[tile]!.name}`, String(jail), status];
  });
  return alignColumns([['Player', 'Kind', 'Money', 'Tile', 'Jail', 'Status'], ...rows], [0, 1, 3, 4, 5]);
}

/** Whose turn it is and what is on offer, or how the game ended. */
export function status(state: State, setup: Setup): string {
  const name = (seat: number): string => setup.players[seat]!.name;
  if (state.phase === 'over') {
    return `${state.winner === null ? 'No winner' : `Winner: ${name(state.winner)},`} after ${count(state.turns, 'turn')}.`;
  }
  const after = state.previous === null ? '' : `, after ${name(state.previous)}`;
  const turn = `Turn ${figure(state.turns + 1)}: ${name(state.current)} is up${after}.`;
  if (state.phase === 'roll') return turn;
  const tile = tileOnOffer(state, setup);
  const rest = state.players[state.current]!.money - tile.price;
  const cost = rest === 0 ? `takes the last coin, and puts ${name(state.current)} out` : `leaves ${figure(rest)}`;
  return `${turn}\nOn offer: ${tile.name}, ${termsOf(tile)}. Buying it ${cost}.`;
}

/** The tiles, the players, and last of all what is going on, so that it stands next to the prompt. */
export function render(state: State, setup: Setup): string {
  return [tileTable(state, setup), playerTable(state, setup), status(state, setup)].join('\n\n');
}
