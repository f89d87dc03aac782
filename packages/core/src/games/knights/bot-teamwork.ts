/** How the bot turns a route into a move: others make way, gather at a gate, and follow before it shuts. */
import {
  isBlasted,
  type Knight,
  movesAlong,
  placeOf,
  type Purse,
  purseOf,
  type Route,
  routesOf,
  shortestRoute,
  type Test,
  turnsOpen,
  type View,
} from './bot-routes.js';
import { neighbours, samePoint } from './cells.js';
import { costOf } from './moves.js';
import type { Point } from './setup.js';
import { type Decision, knightAt, RENEWAL } from './state.js';

/** How many moves from a gate the party waits. */
const NEAR = 3;

/** The turns for which one knight looks behind a gate before the party follows. A closet is searched by then. */
const SCOUTING = 4;

/** Enough for one gate of any kind. */
const ANY_GATE: Purse = { teeth: 1, bricks: Infinity, lives: 1 };

type Points = readonly Readonly<Point>[];

/** The knights who can be moved. */
export function onBoard({ knights }: View): Knight[] {
  return knights.filter(({ status }) => status === 'board');
}

/** How many more knights must reach the lair. */
export function stillNeeded({ knights, need }: View): number {
  return need - knights.filter(({ status }) => status === 'lair').length;
}

function isAt(point: Readonly<Point>): Test {
  return (route) => samePoint(route, point);
}

function cellsOf(route: Route): Points {
  return movesAlong(route).flatMap((move) => (move.via ? [move.via, move] : [move]));
}

function otherKnightsOn(view: View, cells: Points, mover: Knight): Knight[] {
  return cells.flatMap((cell) => knightAt(view.knights, cell) ?? []).filter((knight) => knight !== mover);
}

function firstMove(route: Route): Decision {
  return movesAlong(route)[0]!.decision!;
}

/** A move toward getting a knight off these cells. If he is hemmed in he pushes others, and `mover` last of all. */
export function makeWay(view: View, knight: Knight, cells: Points, mover?: Knight): Decision | undefined {
  const isFree: Test = (route) => !knightAt(view.knights, route);
  const isOff: Test = (route) => !cells.some((cell) => samePoint(cell, route));
  const sparesMover: Test = (route) => !mover || !samePoint(route, mover);
  const isGoal: Test = (route) => isFree(route) && isOff(route);
  const staysNear: Test = ({ cell, via }) => !via && cell !== undefined && cell.kind !== 'teleport';
  const stepAside = (who: Knight, goal: Test, mayPass: Test): Route | undefined =>
    shortestRoute(view, [who], { isGoal: goal, allows: (route) => staysNear(route) && mayPass(route) });

  const aside =
    stepAside(knight, isGoal, (route) => isOff(route) && sparesMover(route)) ??
    stepAside(knight, isGoal, isFree) ??
    stepAside(knight, isGoal, sparesMover) ??
    stepAside(knight, isGoal, () => true);
  const front = aside && otherKnightsOn(view, cellsOf(aside), knight).at(-1);
  const route = front ? stepAside(front, isAt(aside), isFree) : aside;
  return route && firstMove(route);
}

/**
 * The next move along a route, once it and the cells `alsoClear` are free of other knights. Clearing all of it first
 * keeps two knights from meeting in a dead end. Nothing, if they are jammed.
 */
export function walk(view: View, route: Route, alsoClear: Points = []): Decision | undefined {
  const cells = [...cellsOf(route), ...alsoClear];
  const [blocker] = otherKnightsOn(view, cells, route.knight);
  return blocker ? makeWay(view, blocker, cells, route.knight) : firstMove(route);
}

/** The next move of the nearest knight who can reach a goal by himself, going round the others. */
export function goAlone(view: View, knights: readonly Knight[], isGoal: Test): Decision | undefined {
  const allows: Test = ({ via, ...to }) => !knightAt(view.knights, to) && !(via && knightAt(view.knights, via));
  const route = shortestRoute(view, knights, { isGoal, allows, purseOf });
  return route && firstMove(route);
}

/** Eaters and builders come first. The order does not depend on where they stand, so a party stays the same. */
function byWorth({ knight: a }: Route, { knight: b }: Route): number {
  return Math.sign(b.max) - Math.sign(a.max) || a.number - b.number;
}

/** The free routes to a point of those who should go with `leaders`: eaters, builders, and enough others to win. */
function partyTo(view: View, point: Readonly<Point>, leaders: readonly Knight[], size: number): Route[] {
  const others = onBoard(view).filter((knight) => !leaders.includes(knight));
  return routesToGate(view, others, point)
    .sort(byWorth)
    .filter(({ knight }, index) => knight.max > 0 || index < size - leaders.length)
    .sort((a, b) => a.length - b.length);
}

/** The routes to a point that open no gate on the way, though the point may be one. */
function routesToGate(view: View, knights: readonly Knight[], point: Readonly<Point>): Route[] {
  const isGoal = isAt(point);
  const allows: Test = (route) => route.gate !== 'shut' || isGoal(route);
  return [...routesOf(view, knights, { isGoal, allows, purseOf: () => ANY_GATE })];
}

/** The part of a route that ends on its first open gate. The last knight stays there, since a gate cannot shut on him. */
function toOpenGate(route: Route): Route | undefined {
  return movesAlong(route).find(({ gate }) => gate === 'open');
}

/** A move for the knight who is nearest to an open gate on his route. */
export function hurry(view: View, routes: readonly Route[]): Decision | undefined {
  const [nearest] = routes.flatMap((route) => toOpenGate(route) ?? []).sort((a, b) => a.length - b.length);
  return nearest && walk(view, nearest);
}

/** The next move of a scout, or of his party, if a gate is about to shut between them. */
export function scout(view: View, route: Route): Decision | undefined {
  const isLate = (gate: Readonly<Point>): boolean => turnsOpen(view, gate) < RENEWAL - SCOUTING;
  const party = view.spent.some(isLate) ? partyTo(view, route, [route.knight], stillNeeded(view)) : [];
  const late = party.filter((follower) => movesAlong(follower).some((move) => move.gate === 'open' && isLate(move)));
  return hurry(view, late) ?? walk(view, route);
}

function canOpen({ kind, load }: Knight, { cell }: Route): boolean {
  return cell!.kind === 'mine' || costOf(kind, cell!) <= load;
}

function firstShutGate(route: Route): Route | undefined {
  return movesAlong(route).find(({ gate }) => gate === 'shut');
}

/** The places of the shut gates that a knight can walk up to. */
function gatesInReach(view: View, knight: Knight): Set<number> {
  const gates = new Set<number>();
  const allows: Test = (route) => {
    if (route.gate === 'shut') gates.add(placeOf(view, route));
    return route.gate !== 'shut';
  };
  shortestRoute(view, [knight], { isGoal: () => false, allows, purseOf: () => ANY_GATE });
  return gates;
}

/** A test that a shut gate can be opened by the route's knight, or by one who can join him at the route's first gate. */
export function hasOpener(view: View): Test {
  const reach = new Map<Knight, Set<number>>();
  const canJoin = (knight: Knight, route: Route): boolean => {
    if (!reach.has(knight)) reach.set(knight, gatesInReach(view, knight));
    return reach.get(knight)!.has(placeOf(view, firstShutGate(route)!));
  };
  return (route) =>
    route.gate !== 'shut' ||
    canOpen(route.knight, route) ||
    isBlasted(route.before!, route.cell!) ||
    onBoard(view).some((knight) => canOpen(knight, route) && canJoin(knight, route));
}

/** A move that brings one of the party near to the gate. They queue behind each other, and others make way. */
function gather(view: View, party: readonly Route[], opener: Knight): Decision | undefined {
  const members = [opener, ...party.map(({ knight }) => knight)];
  for (const route of party.filter(({ length }) => length > NEAR)) {
    const next = movesAlong(route)[0]!;
    const [blocker] = otherKnightsOn(view, cellsOf(next), route.knight);
    if (!blocker) return next.decision;
    const decision = !members.includes(blocker) && makeWay(view, blocker, cellsOf(route), route.knight);
    if (decision) return decision;
  }
  return undefined;
}

/** The route's knight if he can open the gate, or else the nearest who can, walks up, waits for the party and opens it. */
function open(view: View, gate: Route): Decision | undefined {
  const isMine = gate.cell!.kind === 'mine';
  const able = onBoard(view).filter((knight) => canOpen(knight, gate));
  const opener = able.includes(gate.knight) ? gate : routesToGate(view, able, gate)[0];
  if (!opener) return undefined;
  const party = partyTo(view, gate, [opener.knight], stillNeeded(view) + Number(isMine));
  if (gate.knight !== opener.knight && !party.some(({ knight }) => knight === gate.knight)) party.push(gate);
  return (
    hurry(view, [opener, ...party]) ??
    (opener.length === 1 ? gather(view, party, opener.knight) : undefined) ??
    walk(view, opener, isMine ? neighbours(gate) : [])
  );
}

/** The next move toward the end of a route, whose gates may need other knights. */
export function travel(view: View, route: Route, alsoClear: Points = []): Decision | undefined {
  const gate = firstShutGate(route);
  return gate ? open(view, gate) : walk(view, route, alsoClear);
}
