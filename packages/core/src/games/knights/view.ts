/** What the player knows. It shares the seen cells with the state, so it costs the same on any map. */
import type { DeepReadonly } from '../../contract/index.js';
import { type Cell, cellSeen, samePoint } from './cells.js';
import { type KnightMove, movesOf, sizeOf } from './moves.js';
import type { Point, Setup } from './setup.js';
import { RENEWAL, type State } from './state.js';

export interface View extends Pick<State, 'turn' | 'phase' | 'options' | 'knights' | 'seen' | 'teleports'> {
  width: number;
  height: number;
  need: number;
  /** The cells that are floor for now. `renewsIn` is null while `show-renewals` is off. */
  spent: (Point & { renewsIn: number | null })[];
  /** The stores that are not full. `nextIn` is null while `show-production` is off. */
  producing: (Point & { stock: number; nextIn: number | null })[];
  moves: KnightMove[];
}

/** The same for the player and for an onlooker. */
export function view(state: DeepReadonly<State>, _seat: number | null, setup: DeepReadonly<Setup>): DeepReadonly<View> {
  const { turn, phase, options, knights, seen, teleports } = state;
  const size = sizeOf(setup);
  return {
    ...size,
    need: setup.need,
    turn,
    phase,
    options,
    knights,
    seen,
    teleports,
    spent: state.spent.map(({ x, y, turn: since }) => ({
      x,
      y,
      renewsIn: options['show-renewals'] ? Math.max(since + RENEWAL - turn, 1) : null,
    })),
    producing: state.producing.map(({ x, y, stock, due }) => ({
      x,
      y,
      stock,
      nextIn: options['show-production'] ? due - turn : null,
    })),
    moves: phase === 'playing' ? movesOf(state, size) : [],
  };
}

/** A seen cell with all that the view says of it. `inTurns` is the time until it renews or produces, if that is shown. */
export type Inspected = Readonly<Cell> & {
  readonly spent: boolean;
  readonly stock?: number;
  readonly inTurns: number | null;
};

/** What the view says of a cell. Nothing, if it is unseen or off the map. */
export function inspect(known: DeepReadonly<View>, at: Readonly<Point>): Inspected | undefined {
  const cell = cellSeen(known.seen, at);
  if (!cell) return undefined;
  if ('capacity' in cell) {
    const store = known.producing.find((other) => samePoint(other, at));
    return { ...cell, spent: false, stock: store?.stock ?? cell.capacity, inTurns: store?.nextIn ?? null };
  }
  const spent = known.spent.find((other) => samePoint(other, at));
  return { ...cell, spent: spent !== undefined, inTurns: spent?.renewsIn ?? null };
}
