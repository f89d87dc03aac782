/** Where each knight may go, and what that would do to him. It uses only what the player knows. */
import type { DeepReadonly } from '../../contract/index.js';
import { type Cell, cellSeen, type Direction, DIRECTIONS, samePoint, type SeenCells, toward } from './cells.js';
import type { Options, Point, Setup } from './setup.js';
import { type Decision, type Knight, knightAt, type KnightNumber } from './state.js';

/** What a move would do to a knight, as far as the player knows. */
export type Effect = 'forbidden' | 'unknown' | 'deadly' | 'costly' | 'teleport' | 'free';

/** A move that a knight might make, to `x`, `y`. All but the forbidden ones are legal. */
export interface KnightMove extends Point {
  decision: Decision;
  knight: KnightNumber;
  direction: Direction;
  /** Whether it is a jumper's move of one cell. */
  short: boolean;
  effect: Effect;
}

/** What the state and the view have in common. */
export type KnownBoard = DeepReadonly<{ knights: Knight[]; seen: SeenCells; spent: Point[]; options: Options }>;

/** The size of a map. */
interface Size {
  readonly width: number;
  readonly height: number;
}

const FLOOR = { kind: 'floor' } as const;

/** A cell as it acts now: a spent one is floor. */
export function asItIsNow({ spent }: KnownBoard, cell: Readonly<Cell>, at: Readonly<Point>): Readonly<Cell> {
  const renews = cell.kind === 'edible' || cell.kind === 'hole' || cell.kind === 'mine';
  return renews && spent.some((other) => samePoint(other, at)) ? FLOOR : cell;
}

/** The teeth or bricks that a knight needs to pass a cell. Infinity, if no load of his would do. */
export function costOf(kind: Knight['kind'], cell: Readonly<Cell>): number {
  if (cell.kind === 'edible') return kind === 'eater' ? 1 : Infinity;
  if (cell.kind === 'hole') return kind === 'builder' ? cell.size : Infinity;
  return 0;
}

/** What arriving on this cell would do to a knight. */
export function effectOf(
  known: KnownBoard,
  knight: Readonly<Knight>,
  onMap: Readonly<Cell>,
  at: Readonly<Point>,
): Effect {
  const cell = asItIsNow(known, onMap, at);
  if (cell.kind === 'wall' || knightAt(known.knights, at)) return 'forbidden';
  const cost = costOf(knight.kind, cell);
  if (cost > knight.load) return cell.kind === 'edible' ? 'forbidden' : 'deadly';
  if (cell.kind === 'mine') return 'deadly';
  if (cost > 0) return 'costly';
  return cell.kind === 'teleport' ? 'teleport' : 'free';
}

/** The map's size, which is no secret. */
export function sizeOf({ map }: DeepReadonly<Setup>): Size {
  return { width: map[0]!.length, height: map.length };
}

/** Whether a map of this size has the point. */
export function isOnMap({ width, height }: Size, { x, y }: Readonly<Point>): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** One way in which a knight can move. */
export interface Stride extends Pick<KnightMove, 'decision' | 'knight' | 'direction' | 'short'> {
  readonly distance: number;
}

/** The ways in which this knight moves, wherever he stands. */
export function stridesOf({ number: knight, kind }: Readonly<Knight>, options: Readonly<Options>): Stride[] {
  const directions = Object.keys(DIRECTIONS) as Direction[];
  const distance = kind === 'jumper' ? 2 : 1;
  const usual = directions.map((direction): Stride => ({
    decision: `${knight} ${direction}`,
    knight,
    direction,
    short: false,
    distance,
  }));
  if (kind !== 'jumper' || !options['short-jump']) return usual;
  return [
    ...usual,
    ...directions.map((direction): Stride => ({
      decision: `${knight} step ${direction}`,
      knight,
      direction,
      short: true,
      distance: 1,
    })),
  ];
}

/** Every move of every knight on the board, with its effect. */
export function movesOf(known: KnownBoard, size: Size): KnightMove[] {
  const moves: KnightMove[] = [];
  for (const mover of known.knights) {
    if (mover.status !== 'board') continue;
    for (const { decision, knight, direction, short, distance } of stridesOf(mover, known.options)) {
      const to = toward(mover, direction, distance);
      const cell = cellSeen(known.seen, to);
      const effect = cell ? effectOf(known, mover, cell, to) : isOnMap(size, to) ? 'unknown' : 'forbidden';
      moves.push({ decision, knight, direction, short, x: to.x, y: to.y, effect });
    }
  }
  return moves;
}
