/** The `default` bot. It keeps nothing between decisions: each time it walks toward the best goal that the view shows. */
import type { Bot, DeepReadonly } from '../../contract/index.js';
import { cellSeen, lairIsSeen, neighbours, toward } from './cells.js';
import type { Knights } from './game-types.js';
import { asItIsNow, costOf, effectOf, isOnMap, type Stride, stridesOf } from './moves.js';
import type { Point } from './setup.js';
import type { Decision, Knight } from './state.js';
import { inspect, type View as MutableView } from './view.js';

type View = DeepReadonly<MutableView>;

/** A knight at the end of a walk, which starts with the decision `first`. */
interface Walk {
  readonly knight: Readonly<Knight>;
  readonly first?: Decision;
}

/** What is worth walking to, whether it is worth teeth or bricks, and which knights set out for it. */
type Goal = readonly [
  isThere: (view: View, knight: Readonly<Knight>) => boolean,
  mayPay: boolean,
  wants?: (knight: Readonly<Knight>) => boolean,
];

const keyOf = ({ x, y }: Readonly<Point>): string => `${x},${y}`;

const atLair: Goal[0] = (view, knight) => cellSeen(view.seen, knight)?.kind === 'lair';

const atUntriedTeleport: Goal[0] = (view, knight) =>
  cellSeen(view.seen, knight)?.kind === 'teleport' && !(keyOf(knight) in view.teleports);

const besideUnseen: Goal[0] = (view, knight) =>
  cellSeen(view.seen, knight)?.kind !== 'teleport' &&
  neighbours(knight).some((near) => isOnMap(view, near) && !cellSeen(view.seen, near));

const atSupplies: Goal[0] = (view, knight) => {
  if (knight.load === knight.max) return false;
  const cell = inspect(view, knight);
  return cell?.kind === (knight.kind === 'eater' ? 'dentist' : 'brickyard') && cell.stock! > 0;
};

/** The best come first. Only an empty-handed knight puts supplies before exploring, or he would turn back at each wall. */
const GOALS: readonly Goal[] = [
  [atLair, true],
  [atSupplies, false, ({ load, max }) => load === 0 && max > 1],
  [besideUnseen, false],
  [besideUnseen, true],
  [atUntriedTeleport, true],
  [atSupplies, true],
];

/** The knight after one move, if that is known to be safe. A teleport that has been tried is followed. */
function after(
  view: View,
  knight: Readonly<Knight>,
  { direction, distance }: Stride,
  mayPay: boolean,
): Knight | undefined {
  const entered = toward(knight, direction, distance);
  const target = cellSeen(view.seen, entered)?.kind === 'teleport' ? view.teleports[keyOf(entered)] : undefined;
  if (target && effectOf(view, knight, { kind: 'teleport' }, entered) === 'forbidden') return undefined;
  const to = target ?? entered;
  const cell = cellSeen(view.seen, to);
  const effect = cell && effectOf(view, knight, cell, to);
  if (!cell || effect === 'forbidden' || effect === 'deadly' || (effect === 'costly' && !mayPay)) return undefined;
  const { number, kind, status, load, max } = knight;
  return { number, kind, status, max, x: to.x, y: to.y, load: load - costOf(kind, asItIsNow(view, cell, to)) };
}

/** The first move of the shortest walk that any knight has to the goal. */
function firstMoveTo(view: View, [isThere, mayPay, wants]: Goal): Decision | undefined {
  const walks: Walk[] = view.knights
    .filter((knight) => knight.status === 'board' && (wants?.(knight) ?? true))
    .map((knight) => ({ knight }));
  const strides = view.knights.map((knight) => stridesOf(knight, view.options));
  /** For each knight and cell, the largest load that he has come there with. */
  const loads = new Map<number, number>();
  const placeOf = ({ number, x, y }: Readonly<Knight>): number => (y * view.width + x) * 8 + number;
  for (const { knight } of walks) loads.set(placeOf(knight), knight.load);

  for (const walk of walks) {
    for (const stride of strides[walk.knight.number - 1]!) {
      const knight = after(view, walk.knight, stride, mayPay);
      if (!knight || (loads.get(placeOf(knight)) ?? -1) >= knight.load) continue;
      const first = walk.first ?? stride.decision;
      if (isThere(view, knight)) return first;
      loads.set(placeOf(knight), knight.load);
      if (!atUntriedTeleport(view, knight)) walks.push({ knight, first });
    }
  }
  return undefined;
}

/** Explores, fetches teeth and bricks, avoids what is deadly, and never surrenders. */
export const defaultBot: Bot<Knights> = (frozen, _legal, { draw }) => {
  // The team is searched for each cell of each walk, and V8 searches a frozen array several times slower.
  const view = { ...frozen, knights: [...frozen.knights], spent: [...frozen.spent] };
  for (const goal of GOALS) {
    if (goal[0] === atLair && !lairIsSeen(view.seen)) continue;
    const decision = firstMoveTo(view, goal);
    if (decision) return decision;
  }
  // With nothing to aim for, it shuffles about: that clears blocked ways, and gives the stores time.
  const jumper = view.knights.some(({ kind, status }) => kind === 'jumper' && status === 'board');
  if (jumper && !view.options['short-jump']) return 'option short-jump on';
  const moves = view.moves.filter(({ effect }) => effect === 'free' || effect === 'unknown');
  return moves[draw(0, moves.length)]?.decision ?? 'wait';
};
