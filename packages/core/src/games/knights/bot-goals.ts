/** The places that the bot goes to. */
import { type Route, targetOf, type View } from './bot-routes.js';
import { cellSeen, neighbours, samePoint } from './cells.js';
import { isOnMap } from './moves.js';
import type { Point } from './setup.js';
import { inspect } from './view.js';

/** The most unseen cells that count as a closet. */
const CLOSET = 12;

/** Whether a route has come to a place that is worth going to. */
export type Goal = (view: View, route: Route) => boolean;

function unseenBeside(view: View, at: Readonly<Point>): Point[] {
  return neighbours(at).filter((near) => isOnMap(view, near) && !cellSeen(view.seen, near));
}

/** The unseen cells that are joined to a point. It stops once they are too many for a closet. */
function unseenBehind(view: View, at: Readonly<Point>): Point[] {
  const cells = unseenBeside(view, at);
  for (const cell of cells) {
    if (cells.length > CLOSET) break;
    cells.push(...unseenBeside(view, cell).filter((near) => !cells.some((other) => samePoint(other, near))));
  }
  return cells;
}

/** The lair. */
export const atLair: Goal = (_view, { cell }) => cell?.kind === 'lair';

/** Only a jumper can come to a cell that has not been seen. */
export const atUnseen: Goal = (_view, { cell }) => !cell;

/** A knight who goes there sees something new. */
export const besideUnseen: Goal = (view, route) =>
  route.cell !== undefined && route.cell.kind !== 'teleport' && unseenBeside(view, route).length > 0;

/** More is unseen there than a closet would hold. */
export const besideExpanse: Goal = (view, route) =>
  besideUnseen(view, route) && unseenBehind(view, route).length > CLOSET;

/** A few cells are unseen there. Those that all lie on the map's edge are most likely its wall. */
export const besideCloset: Goal = (view, route) => {
  const cells = besideUnseen(view, route) ? unseenBehind(view, route) : [];
  return cells.length <= CLOSET && cells.some((cell) => neighbours(cell).every((near) => isOnMap(view, near)));
};

/** A store of what the route's knight carries. */
export const atStore: Goal = (_view, { knight, cell }) =>
  cell?.kind === (knight.kind === 'eater' ? 'dentist' : 'brickyard');

/** Such a store, if it is not empty. */
export const atSupplies: Goal = (view, route) => atStore(view, route) && inspect(view, route)!.stock! > 0;

/** A teleport that left a knight standing may have had another on its target. They take turns, long enough to walk there. */
export const atFailedTeleport: Goal = (view, route) => {
  if (route.cell?.kind !== 'teleport' || targetOf(view, route) !== null) return false;
  const failed = Object.keys(view.teleports).filter((key) => !view.teleports[key]);
  return failed[Math.floor(view.turn / (view.width + view.height)) % failed.length] === `${route.x},${route.y}`;
};
