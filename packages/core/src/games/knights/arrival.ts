/** What happens when a knight arrives on a cell. */
import type { Context as ContextOf, DeepReadonly } from '../../contract/index.js';
import { cellOnMap, cellSeen, neighbours, samePoint } from './cells.js';
import type { Knights } from './game-types.js';
import { asItIsNow, costOf, effectOf } from './moves.js';
import type { Point } from './setup.js';
import { type Knight, knightAt, type State as MutableState } from './state.js';

type State = DeepReadonly<MutableState>;
type Context = ContextOf<Knights>;

/** A cell once seen stays visible. */
export function see(state: State, at: Point, { setup, emit }: Context): void {
  const cell = cellOnMap(setup, at);
  if (cell && !cellSeen(state.seen, at)) emit({ type: 'saw', x: at.x, y: at.y, ...cell });
}

/** He dies. On each neighbour a knight dies and an intact edible wall is spent. Other mines do not go off. */
function explode(state: State, { number }: Readonly<Knight>, at: Point, { setup, emit }: Context): void {
  emit({ type: 'exploded', ...at });
  emit({ type: 'died', knight: number, cause: 'mine' });
  for (const beside of neighbours(at)) {
    const victim = knightAt(state.knights, beside);
    const cell = cellOnMap(setup, beside);
    if (victim) emit({ type: 'died', knight: victim.number, cause: 'mine' });
    if (cell && asItIsNow(state, cell, beside).kind === 'edible') emit({ type: 'blasted', ...beside });
  }
}

/** If the target is not a teleport and not blocked for him, he arrives there. Otherwise he stays. */
function teleport(state: State, knight: Readonly<Knight>, at: Point, context: Context): void {
  const { setup, emit } = context;
  const { x, y } = setup.cells[setup.map[at.y]![at.x]!] as Point;
  const effect = effectOf(state, knight, cellOnMap(setup, { x, y })!, { x, y });
  if (effect === 'forbidden' || effect === 'teleport') emit({ type: 'stayed', knight: knight.number, ...at });
  else arrive(state, 'teleported', knight, { x, y }, context);
}

/** He takes as much as there is and he can carry. */
function supply(
  state: State,
  { number, load, max }: Readonly<Knight>,
  at: Point,
  capacity: number,
  { emit }: Context,
): void {
  const stock = state.producing.find((store) => samePoint(store, at))?.stock ?? capacity;
  const amount = Math.min(stock, max - load);
  if (amount > 0) emit({ type: 'supplied', knight: number, amount });
}

/** He first sees the cell and its neighbours. Then the cell acts. */
export function arrive(
  state: State,
  how: 'appeared' | 'moved' | 'teleported',
  knight: Readonly<Knight>,
  at: Point,
  context: Context,
): void {
  const { setup, emit } = context;
  const { number, kind } = knight;
  emit({ type: how, knight: number, ...at });
  for (const near of [at, ...neighbours(at)]) see(state, near, context);

  const cell = asItIsNow(state, cellOnMap(setup, at)!, at);
  switch (cell.kind) {
    case 'lair':
      emit({ type: 'reached', knight: number });
      break;
    case 'edible':
      emit({ type: 'ate', knight: number, ...at });
      break;
    case 'hole':
      if (costOf(kind, cell) <= knight.load) emit({ type: 'filled', knight: number, ...at });
      else emit({ type: 'died', knight: number, cause: 'hole' });
      break;
    case 'mine':
      explode(state, knight, at, context);
      break;
    case 'teleport':
      teleport(state, knight, at, context);
      break;
    case 'dentist':
    case 'brickyard':
      if (kind === (cell.kind === 'dentist' ? 'eater' : 'builder')) supply(state, knight, at, cell.capacity, context);
      break;
    default:
  }
}
