/** What the bot tries, and in which order. */
import {
  atFailedTeleport,
  atLair,
  atStore,
  atSupplies,
  atUnseen,
  besideCloset,
  besideExpanse,
  besideUnseen,
  type Goal,
} from './bot-goals.js';
import {
  atUntriedTeleport,
  cheapestRoute,
  type Knight,
  type Purse,
  purseOf,
  type Route,
  routesOf,
  shortestRoute,
  type Test,
  type View,
} from './bot-routes.js';
import { goAlone, hasOpener, hurry, makeWay, onBoard, scout, stillNeeded, travel, walk } from './bot-teamwork.js';
import { lairIsSeen, startSeen } from './cells.js';
import { type Decision, knightAt } from './state.js';

/** Teleports that have failed are tried again until the turn is a multiple of this. */
const RETRY_TURNS = 200;

/** A move toward a goal, `jammed` if knights block each other on the way, or nothing if there is no way. */
type Plan = (view: View) => Decision | 'jammed' | undefined;

const hasRoom = ({ load, max }: Knight): boolean => load < max;

const isLow = ({ load, max }: Knight): boolean => load < max / 2;

const isLoaded = ({ load }: Knight): boolean => load > 0;

const nothing = (): Purse => purseOf();

const loads = (view: View): Purse => purseOf(...onBoard(view));

const spareLives = ({ knights, need }: View): number => knights.filter(({ status }) => status !== 'dead').length - need;

const loadsAndLives = (view: View): Purse => ({ ...loads(view), lives: spareLives(view) });

/** The plan of going to the nearest goal, with what the team may spend, for the knights who set out. */
function goTo(goal: Goal, budget: (view: View) => Purse, setsOut: (knight: Knight) => boolean = () => true): Plan {
  return (view) => {
    const purse = budget(view);
    const knights = onBoard(view).filter(setsOut);
    const isGoal: Test = (end) => goal(view, end);
    const route = cheapestRoute(view, knights, { isGoal, purseOf: () => purse, allows: hasOpener(view) });
    if (!route) return undefined;
    // Of the cells to which a teleport may lead, the start is the likeliest to have a knight on it.
    const start = route.cell?.kind === 'teleport' ? startSeen(view.seen) : undefined;
    return (start && travel(view, route, [start])) ?? travel(view, route) ?? goAlone(view, knights, isGoal) ?? 'jammed';
  };
}

/** The same with one search for eaters and one for builders, for a goal that is not the same to both. */
function goByKind(goal: Goal, budget: (view: View) => Purse, wants: (knight: Knight) => boolean): Plan {
  const planOf = (kind: Knight['kind']): Plan => goTo(goal, budget, (knight) => knight.kind === kind && wants(knight));
  return (view) => planOf('eater')(view) ?? planOf('builder')(view);
}

function when(applies: (view: View) => boolean, plan: Plan): Plan {
  return (view) => (applies(view) ? plan(view) : undefined);
}

const explore: Plan = (view) => {
  const isGoal: Test = (end) => besideUnseen(view, end);
  const route = shortestRoute(view, onBoard(view), { isGoal });
  return route && (scout(view, route) ?? 'jammed');
};

/** Frees the start for a knight who is waiting. */
const callNextKnight: Plan = (view) => {
  const start = view.knights.some(({ status }) => status === 'waiting') && startSeen(view.seen);
  return start ? makeWay(view, knightAt(view.knights, start)!, [start]) : undefined;
};

/** Calls knights only for eaters, builders and enough to win: more would be in the way. */
const callUsefulKnight: Plan = when(
  (view) =>
    onBoard(view).length < stillNeeded(view) || view.knights.some(({ status, max }) => status === 'waiting' && max > 0),
  callNextKnight,
);

/** Nobody enters the lair until enough knights can get there unaided, since he may be needed to open a gate. */
function toLair(budget: (view: View) => Purse): Plan {
  return (view) => {
    if (!lairIsSeen(view.seen)) return undefined;
    const routes: Route[] = [];
    for (const route of routesOf(view, onBoard(view), { isGoal: (end) => atLair(view, end), purseOf })) {
      routes.push(route);
      if (routes.length === stillNeeded(view)) return hurry(view, routes) ?? walk(view, routes[0]!) ?? 'jammed';
    }
    const needsHelp = (knight: Knight): boolean => !routes.some((route) => route.knight === knight);
    return callUsefulKnight(view) ?? goTo(atLair, budget, needsHelp)(view);
  };
}

/** Nothing shows whether a teleport will ever work, so it is tried for a while. */
const retryTeleports: Plan = (view) => {
  if (view.turn % RETRY_TURNS === 0 || !Object.values(view.teleports).includes(null)) return undefined;
  return goTo(atFailedTeleport, nothing)(view) ?? 'jammed';
};

/**
 * The best come first: what is free, then what costs teeth or bricks, then what may cost a life. A gate is an edible
 * wall, a hole or a mine. Before one is opened the team gathers, so that all get through before it renews.
 */
export const PLANS: readonly Plan[] = [
  toLair(loads),
  explore,
  callUsefulKnight,
  // To turn back for supplies through an open gate would waste what it cost.
  when(({ spent }) => spent.length === 0, goByKind(atSupplies, nothing, isLow)),
  // The first teeth may be the last, unless they find a store. A closet is searched before its gate shuts.
  when(({ seen }) => seen.stores.length === 0, goTo(besideCloset, loads, isLoaded)),
  goTo(besideExpanse, loads, isLoaded),
  goTo(besideUnseen, loads, isLoaded),
  // A knight who is nearer to a gate, and cannot open it, hides it from one who must pay to get there.
  goByKind(besideUnseen, loads, isLoaded),
  goTo(atUntriedTeleport, loads),
  goByKind(atSupplies, loads, hasRoom),
  goTo(besideUnseen, loads),
  goByKind(atStore, nothing, hasRoom),
  callNextKnight,
  toLair(loadsAndLives),
  goTo(atUnseen, nothing),
  goTo(besideExpanse, loadsAndLives, (knight) => !isLoaded(knight)),
  goTo(besideExpanse, loadsAndLives),
  goTo(besideUnseen, loadsAndLives),
  goTo(atUntriedTeleport, loadsAndLives),
  goTo(atLair, loads),
  retryTeleports,
];
