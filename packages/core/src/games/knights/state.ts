import type { DeepReadonly } from '../../contract/index.js';
import { type Cell, type Direction, nothingSeen, type SeenCells } from './cells.js';
import type { KnightSetup, Options, Point, Setup } from './setup.js';

/** A knight's place in the team, and the key that selects him. */
export type KnightNumber = 1 | 2 | 3 | 4 | 5;

/** A knight who is waiting stands at 0,0; one who has left the board keeps his last cell. */
export interface Knight extends Point {
  number: KnightNumber;
  kind: KnightSetup['kind'];
  status: 'waiting' | 'board' | 'lair' | 'dead';
  /** His teeth or bricks, and how many he can carry. */
  load: number;
  max: number;
}

/** All that changes in a game. The map itself is in the setup. */
export interface State {
  turn: number;
  phase: 'new' | 'playing' | 'won' | 'lost';
  options: Options;
  start: Point;
  knights: Knight[];
  seen: SeenCells;
  /** The cells that are floor for now, each with the turn in which it was spent. */
  spent: (Point & { turn: number })[];
  /** The stores that are not full, each with the turn of its next unit. */
  producing: (Point & { stock: number; due: number })[];
  /** The teleports that have been stepped on, by `x,y`, each with where it was seen to lead. */
  teleports: Record<string, Point | null>;
}

/** A decision is its own label. */
export type Decision =
  | `${KnightNumber} ${Direction}`
  | `${KnightNumber} step ${Direction}`
  | 'wait'
  | 'surrender'
  | `option ${keyof Options} ${'on' | 'off'}`;

/** What can happen in a turn. */
export type Event =
  | { type: 'turnBegan'; turn: number }
  | ({ type: 'renewed' | 'produced' | 'exploded' | 'blasted' } & Point)
  | ({
      type: 'appeared' | 'moved' | 'teleported' | 'stayed' | 'bounced' | 'ate' | 'filled';
      knight: KnightNumber;
    } & Point)
  | ({ type: 'saw' } & Point & Cell)
  | { type: 'died'; knight: KnightNumber; cause: 'mine' | 'hole' }
  | { type: 'supplied'; knight: KnightNumber; amount: number }
  | { type: 'reached'; knight: KnightNumber }
  | { type: 'optionSet'; option: keyof Options; on: boolean }
  | { type: 'waited' | 'surrendered' }
  | { type: 'finished'; won: boolean };

/** The turns after which a spent cell renews. */
export const RENEWAL = 20;

/** Five knights waiting, and nothing seen. */
export function initial({ map, knights, options }: DeepReadonly<Setup>): State {
  const y = map.findIndex((row) => row.includes('S'));
  return {
    turn: 0,
    phase: 'new',
    options: { ...options },
    start: { x: map[y]!.indexOf('S'), y },
    knights: knights.map((knight, index) => ({
      number: (index + 1) as KnightNumber,
      status: 'waiting',
      x: 0,
      y: 0,
      load: 0,
      max: 0,
      ...knight,
    })),
    seen: nothingSeen(map.length),
    spent: [],
    producing: [],
    teleports: {},
  };
}

/** The knight who stands on a cell, if one does. */
export function knightAt(
  knights: readonly Readonly<Knight>[],
  { x, y }: Readonly<Point>,
): Readonly<Knight> | undefined {
  return knights.find((knight) => knight.x === x && knight.y === y && knight.status === 'board');
}
