/** The kinds of cell, and the part of the map that has been seen. */
import type { DeepReadonly } from '../../contract/index.js';
import type { Point, Setup, StoreKind } from './setup.js';

/** A cell as one can see it: a teleport does not show where it leads. */
export type Cell =
  | { kind: 'floor' | 'start' | 'wall' | 'lair' | 'edible' | 'mine' | 'teleport' }
  | { kind: 'hole'; size: number }
  | { kind: StoreKind; capacity: number };

/** The cells that have been seen. */
export interface SeenCells {
  /**
   * The map's rows in bands of 32, so that a change costs immer the same on any map. `?` is unseen, `T` is a
   * teleport, and a row ends at its last seen cell.
   */
  bands: string[][];
  /** The stores that `a`, `b` and so on stand for, in the order in which they were first seen. */
  stores: Extract<Cell, { capacity: number }>[];
}

/** The four directions, in the order in which a mine reaches its neighbours. */
export const DIRECTIONS = {
  up: { x: 0, y: -1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
} as const;

/** Where a knight may move. */
export type Direction = keyof typeof DIRECTIONS;

const BAND = 32;
const FIRST_LETTER = 'a'.charCodeAt(0);
const SYMBOLS = { floor: '.', start: 'S', wall: '#', lair: 'L', edible: '%', mine: '*', teleport: 'T' } as const;

const CELLS = new Map<string, Readonly<Cell>>([
  ...Object.entries(SYMBOLS).map(([kind, symbol]) => [symbol, { kind } as Cell] as const),
  ...Array.from({ length: 9 }, (_, index) => [String(index + 1), { kind: 'hole', size: index + 1 } as const] as const),
]);

/** Whether two points are one cell. */
export function samePoint(a: Readonly<Point>, b: Readonly<Point>): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The point that is `distance` cells away in a direction. */
export function toward({ x, y }: Readonly<Point>, direction: Direction, distance: number = 1): Point {
  return { x: x + DIRECTIONS[direction].x * distance, y: y + DIRECTIONS[direction].y * distance };
}

/** The four points around this one, whether on the map or not. */
export function neighbours({ x, y }: Readonly<Point>): Point[] {
  return Object.values(DIRECTIONS).map((offset) => ({ x: x + offset.x, y: y + offset.y }));
}

/** The cell that the map has at a point, seen or not. Nothing, if that is off the map. */
export function cellOnMap({ map, cells }: DeepReadonly<Setup>, { x, y }: Readonly<Point>): Readonly<Cell> | undefined {
  const symbol = map[y]?.[x];
  if (symbol === undefined) return undefined;
  const declared = cells[symbol];
  if (!declared) return CELLS.get(symbol);
  return declared.kind === 'teleport' ? { kind: 'teleport' } : { kind: declared.kind, capacity: declared.capacity };
}

/** A map of this height with nothing seen. */
export function nothingSeen(height: number): SeenCells {
  const bands = Array.from({ length: Math.ceil(height / BAND) }, (_, band) =>
    Array<string>(Math.min(BAND, height - band * BAND)).fill(''),
  );
  return { bands, stores: [] };
}

/** The cell at a point, if it has been seen. */
export function cellSeen(seen: DeepReadonly<SeenCells>, { x, y }: Readonly<Point>): Readonly<Cell> | undefined {
  const symbol = seen.bands[Math.floor(y / BAND)]?.[y % BAND]?.[x];
  if (symbol === undefined || symbol === '?') return undefined;
  return CELLS.get(symbol) ?? seen.stores[symbol.charCodeAt(0) - FIRST_LETTER];
}

/** The nearest point within the rectangle around all that has been seen. */
export function withinSeen({ bands }: DeepReadonly<SeenCells>, at: Readonly<Point>): Point {
  const rows = bands.flat();
  const seen = rows.filter(Boolean);
  const left = Math.min(...seen.map((row) => row.search(/[^?]/)));
  const right = Math.max(...seen.map(({ length }) => length - 1));
  return {
    x: Math.min(Math.max(at.x, left), right),
    y: Math.min(Math.max(at.y, rows.findIndex(Boolean)), rows.findLastIndex(Boolean)),
  };
}

/** Whether a lair has been seen. */
export function lairIsSeen({ bands }: DeepReadonly<SeenCells>): boolean {
  return bands.some((band) => band.some((row) => row.includes(SYMBOLS.lair)));
}

/** Where the start is. It is seen in the first turn. */
export function startSeen({ bands }: DeepReadonly<SeenCells>): Point {
  const rows = bands.flat();
  const y = rows.findIndex((row) => row.includes(SYMBOLS.start));
  return { x: rows[y]!.indexOf(SYMBOLS.start), y };
}

/** Whether at least this many cells have been seen. */
export function hasSeen({ bands }: DeepReadonly<SeenCells>, cells: number): boolean {
  let count = 0;
  return bands.some((band) => band.some((row) => (count += row.replaceAll(/\?+/g, '').length) >= cells));
}

function symbolFor({ stores }: SeenCells, cell: Cell): string {
  if (cell.kind === 'hole') return String(cell.size);
  if (!('capacity' in cell)) return SYMBOLS[cell.kind];
  const { kind, capacity } = cell;
  const known = stores.findIndex((store) => store.kind === kind && store.capacity === capacity);
  return String.fromCharCode(FIRST_LETTER + (known < 0 ? stores.push({ kind, capacity }) - 1 : known));
}

/** Notes that a cell has been seen. */
export function markSeen(seen: SeenCells, { x, y }: Readonly<Point>, cell: Cell): void {
  const band = seen.bands[Math.floor(y / BAND)]!;
  const row = band[y % BAND]!;
  band[y % BAND] = row.slice(0, x).padEnd(x, '?') + symbolFor(seen, cell) + row.slice(x + 1);
}
