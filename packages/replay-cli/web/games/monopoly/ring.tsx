/** The tiles round the edge of a grid, with tokens, owners and jail. */
import type { ComponentChildren, JSX } from 'preact';
import { figure } from '#core/games';
import { type Setup, type State, termsOf } from '#core/games/monopoly';
import type { DeepReadonly } from '#core/json';
import { colourOf } from '../../parts/chart.js';

export interface Position {
  readonly state: DeepReadonly<State>;
  readonly setup: DeepReadonly<Setup>;
}

/** A longer board is shown as a stretch of this many tiles around the player who is up. */
const MOST_TILES = 40;

/** More tiles than this would not be readable round an edge, so they stand in rows. */
const MOST_IN_A_RING = 16;

export function Token({ seat, jail = 0 }: { readonly seat: number; readonly jail?: number }): JSX.Element {
  return (
    <span class={jail > 0 ? 'token jailed' : 'token'} style={{ backgroundColor: colourOf(seat) }}>
      {seat + 1}
    </span>
  );
}

/** The row and column of each place, clockwise from the top left, on the smallest ring that has `count`. */
function ringOf(count: number): { columns: number; rows: number; places: (readonly [number, number])[] } {
  const half = Math.max(4, Math.ceil(count / 2));
  const [across, down] = [Math.ceil(half / 2), Math.floor(half / 2)];
  const places = Array.from({ length: 2 * half }, (_, index) => {
    const along = index % half;
    const [row, column] = along < across ? [0, along] : [along - across, across];
    return index < half ? ([row + 1, column + 1] as const) : ([down - row + 1, across - column + 1] as const);
  });
  return { columns: across + 1, rows: down + 1, places };
}

export function Ring({ state, setup, children }: Position & { readonly children?: ComponentChildren }): JSX.Element {
  const { tiles, players } = setup;
  const shown = Math.min(tiles.length, MOST_TILES);
  const first = shown < tiles.length ? state.players[state.current]!.tile + tiles.length - 10 : 0;
  const ring = shown <= MOST_IN_A_RING ? ringOf(shown) : undefined;
  const places = ring?.places ?? Array.from({ length: shown }, () => []);
  return (
    <div
      class={ring ? 'ring' : 'ring rows'}
      style={ring && { gridTemplateColumns: `repeat(${ring.columns}, minmax(0, 1fr))` }}
    >
      <div class="middle" style={ring && { gridArea: `2 / 2 / ${ring.rows} / ${ring.columns}` }}>
        {children}
      </div>
      {places.map(([gridRow, gridColumn], place) => {
        const index = (first + place) % tiles.length;
        const tile = tiles[index]!;
        const owner = state.owners[index] ?? null;
        if (place >= shown) return <div key={place} class="tile gap" style={{ gridRow, gridColumn }} />;
        return (
          <div key={place} class={`tile ${tile.kind}`} style={{ gridRow, gridColumn }}>
            <header>
              <span>{index}</span>
              {tile.kind}
            </header>
            <b title={tile.name}>{tile.name}</b>
            <small>{termsOf(tile)}</small>
            {owner !== null && (
              <small class="owner" style={{ background: colourOf(owner) }}>
                {players[owner]!.name}
                {ring && <span> owns it</span>}
              </small>
            )}
            <div class="tokens">
              {state.players.map(
                ({ tile: at, money, jail }, seat) =>
                  at === index && money > 0 && <Token key={seat} seat={seat} jail={jail} />,
              )}
            </div>
          </div>
        );
      })}
    </div>
  );
}

export function Players({ state, setup }: Position): JSX.Element {
  return (
    <table class="panel players">
      <thead>
        <tr>
          <th>Player</th>
          <th>Kind</th>
          <th class="number">Money</th>
          <th>Status</th>
        </tr>
      </thead>
      <tbody>
        {state.players.map(({ money, jail }, seat) => {
          const up = state.phase !== 'over' && seat === state.current;
          const status =
            money === 0
              ? 'out'
              : seat === state.winner
                ? 'winner'
                : [up && 'is up', jail > 0 && `in jail for ${jail}`].filter(Boolean).join(', ');
          return (
            <tr key={seat} class={money === 0 ? 'out' : up ? 'up' : ''}>
              <td>
                <Token seat={seat} jail={jail} /> {setup.players[seat]!.name}
              </td>
              <td>{setup.players[seat]!.kind}</td>
              <td class="number">{figure(money)}</td>
              <td>{status}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
