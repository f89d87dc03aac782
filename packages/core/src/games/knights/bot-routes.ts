/** The bot's search for routes over the cells that have been seen. */
import type { DeepReadonly } from '../../contract/index.js';
import { type Cell, cellSeen, toward } from './cells.js';
import { costOf, isOnMap, type Stride, stridesOf } from './moves.js';
import type { Point } from './setup.js';
import type { Decision, Knight as MutableKnight } from './state.js';
import type { View as MutableView } from './view.js';

/** The view, which the bot only reads. */
export type View = DeepReadonly<MutableView>;
/** A knight of that view. */
export type Knight = Readonly<MutableKnight>;

/** What may be spent on gates: edible walls, holes and mines. */
export interface Purse {
  readonly teeth: number;
  readonly bricks: number;
  readonly lives: number;
}

/** Where a knight is after `length` moves, of which `decision` is the last. Other knights are taken to give way. */
export interface Route extends Readonly<Point> {
  readonly knight: Knight;
  readonly length: number;
  /** How many shut gates he has come through, and what is left after them. */
  readonly opened: number;
  readonly left: Purse;
  /** What he stands on, if it has been seen. */
  readonly cell?: Readonly<Cell> | undefined;
  /** Set if he stands on a gate: whether it will be spent when he comes. */
  readonly gate?: 'open' | 'shut' | undefined;
  /** The teleport that brought him here. */
  readonly via?: Readonly<Point> | undefined;
  readonly decision?: Decision;
  readonly before?: Route;
}

/** A question about where a route has come to. */
export type Test = (route: Route) => boolean;

/** What is looked for, and what may be spent on the way. */
interface Search {
  readonly isGoal: Test;
  /** By default, nothing is spent. */
  readonly purseOf?: (knight: Knight) => Purse;
  /** By default, any move that is safe and can be paid for is allowed. */
  readonly allows?: Test;
}

const EMPTY_PURSE: Purse = { teeth: 0, bricks: 0, lives: 0 };

/** What these knights carry. Two builders cannot share a hole, so only the larger load of bricks counts. */
export function purseOf(...knights: Knight[]): Purse {
  const loads = (wanted: Knight['kind']): number[] => knights.map(({ kind, load }) => (kind === wanted ? load : 0));
  return { teeth: loads('eater').reduce((a, b) => a + b, 0), bricks: Math.max(0, ...loads('builder')), lives: 0 };
}

/** Where a teleport was seen to lead: null if it left a knight standing, and undefined if it is untried. */
export function targetOf({ teleports }: View, { x, y }: Readonly<Point>): Readonly<Point> | null | undefined {
  return teleports[`${x},${y}`];
}

/** Whether a route ends on a teleport that nobody has stepped on. */
export function atUntriedTeleport(view: View, route: Route): boolean {
  return route.cell?.kind === 'teleport' && targetOf(view, route) === undefined;
}

/** The turns that a spent cell stays open, or 0 if it is not spent. */
export function turnsOpen({ spent }: View, { x, y }: Readonly<Point>): number {
  return spent.find((cell) => cell.x === x && cell.y === y)?.renewsIn ?? 0;
}

/** Whether the next cell is an edible wall that the mine at the end of this route will take. */
export function isBlasted({ cell, gate }: Route, next: Readonly<Cell>): boolean {
  return next.kind === 'edible' && cell?.kind === 'mine' && gate === 'shut';
}

/** What is left after opening a gate, if there is enough. */
function pay(before: Route, cell: Readonly<Cell>): Purse | undefined {
  const { left } = before;
  if (cell.kind === 'mine') return left.lives > 0 ? { ...left, lives: left.lives - 1 } : undefined;
  if (isBlasted(before, cell)) return left;
  const teeth = cell.kind === 'edible' ? left.teeth - 1 : left.teeth;
  const bricks = cell.kind === 'edible' ? left.bricks : left.bricks - costOf('builder', cell);
  return teeth < 0 || bricks < 0 ? undefined : { teeth, bricks, lives: left.lives };
}

function extend(view: View, before: Route, decision: Decision, entered: Readonly<Point>): Route | undefined {
  const first = cellSeen(view.seen, entered);
  if (first?.kind === 'wall') return undefined;
  const target = first?.kind === 'teleport' ? targetOf(view, entered) : undefined;
  const to = target ?? entered;
  const cell = target ? cellSeen(view.seen, target) : first;
  const length = before.length + 1;
  const isGate = cell?.kind === 'edible' || cell?.kind === 'hole' || cell?.kind === 'mine';
  const gate = isGate ? (turnsOpen(view, to) >= length ? 'open' : 'shut') : undefined;
  const left = gate === 'shut' ? pay(before, cell!) : before.left;
  const via = target ? entered : undefined;
  const opened = before.opened + Number(gate === 'shut');
  return left && { x: to.x, y: to.y, knight: before.knight, length, opened, left, cell, gate, via, decision, before };
}

function covers(a: Purse, b: Purse): boolean {
  return a.teeth >= b.teeth && a.bricks >= b.bricks && a.lives >= b.lives;
}

/** A number for each cell of the map. */
export function placeOf({ width }: View, { x, y }: Readonly<Point>): number {
  return y * width + x;
}

/** For each place, what was left each time that a route came there. */
type Visits = Map<number, Purse[]>;

interface Searcher {
  readonly strides: readonly Stride[];
  readonly visits: Visits;
}

function isBeaten(visits: readonly Purse[] | undefined, left: Purse): boolean {
  if (visits) for (const purse of visits) if (covers(purse, left)) return true;
  return false;
}

function startOf(knight: Knight, left: Purse = EMPTY_PURSE): Route {
  const { x, y } = knight;
  return { x, y, knight, length: 0, opened: 0, left };
}

/** A breadth-first search, which each knight leaves at his first goal. */
function* findRoutes(
  view: View,
  knights: readonly Knight[],
  search: Search,
  visitsOf: (knight: Knight) => Visits,
): Generator<Route, undefined> {
  const searchers = new Map<Knight, Searcher>(
    knights.map((knight) => [knight, { strides: stridesOf(knight, view.options), visits: visitsOf(knight) }]),
  );
  const queue = knights.map((knight) => startOf(knight, search.purseOf?.(knight)));
  for (const before of queue) {
    const searcher = searchers.get(before.knight);
    if (!searcher) continue;
    const { strides, visits } = searcher;
    for (const { decision, direction, distance } of strides) {
      const entered = toward(before, direction, distance);
      // Most moves lead back to where he has been, so that is ruled out before the cell is read.
      if (!isOnMap(view, entered) || isBeaten(visits.get(placeOf(view, entered)), before.left)) continue;
      const route = extend(view, before, decision, entered);
      if (!route) continue;
      const purses = visits.get(placeOf(view, route));
      if (isBeaten(purses, route.left) || search.allows?.(route) === false) continue;
      visits.set(placeOf(view, route), purses ? [...purses, route.left] : [route.left]);
      if (search.isGoal(route)) {
        searchers.delete(route.knight);
        yield route;
        break;
      }
      if (route.cell && route.cell.kind !== 'lair' && !atUntriedTeleport(view, route)) queue.push(route);
    }
  }
}

/** For each of these knights who has one, his shortest route of one move or more to a goal. The shortest come first. */
export function routesOf(view: View, knights: readonly Knight[], search: Search): Iterable<Route> {
  return findRoutes(view, knights, search, () => new Map());
}

/** The shortest route that any of these knights has. Those who move alike share the work, so they must share the goal. */
export function shortestRoute(view: View, knights: readonly Knight[], search: Search): Route | undefined {
  const jumping: Visits = new Map();
  const walking: Visits = new Map();
  return findRoutes(view, knights, search, ({ kind }) => (kind === 'jumper' ? jumping : walking)).next().value;
}

/** The shortest of the routes that open the fewest gates. */
export function cheapestRoute(view: View, knights: readonly Knight[], search: Search): Route | undefined {
  const route = shortestRoute(view, knights, search);
  if (!route?.opened) return route;
  const allows: Test = (other) => other.opened < route.opened && (search.allows?.(other) ?? true);
  return cheapestRoute(view, knights, { ...search, allows }) ?? route;
}

/** A route after each of its moves, from the first. */
export function movesAlong(route: Route): Route[] {
  const moves: Route[] = [];
  for (let move = route; move.before; move = move.before) moves.push(move);
  return moves.reverse();
}
