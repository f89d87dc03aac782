/** The rule book once more, as things that must hold. It reads the raw map and shares no code with the rules. */
import type { Change, DeepReadonly, Game } from '../../contract/index.js';
import type { Knights } from './game-types.js';
import type { Point as MutablePoint, Setup as MutableSetup } from './setup.js';
import type { Knight, State as MutableState } from './state.js';

type Point = Readonly<MutablePoint>;
type Setup = DeepReadonly<MutableSetup>;
type State = DeepReadonly<MutableState>;

const distance = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
const at = <Item extends Point>(items: readonly Item[], point: Point): Item | undefined =>
  items.find((item) => distance(item, point) === 0);
const onBoard = ({ knights }: State): Readonly<Knight>[] => knights.filter(({ status }) => status === 'board');
const around = ({ x, y }: Point): Point[] => [
  { x, y },
  { x: x - 1, y },
  { x: x + 1, y },
  { x, y: y - 1 },
  { x, y: y + 1 },
];
const seenAs = ({ seen }: State, { x, y }: Point): string => seen.bands[y >> 5]?.[y & 31]?.[x] ?? '?';

/** The map's symbol, with a spent cell as floor and the outside as wall. */
function symbolAt(state: State, { map }: Setup, point: Point): string {
  return at(state.spent, point) ? '.' : (map[point.y]?.[point.x] ?? '#');
}

/** The knight who was ordered to move, the cell on which he should end up, and its symbol. Nothing, if he should not move. */
function journeyOf(
  { before, decision = 'wait' }: Change<Knights>,
  setup: Setup,
): (Point & { knight: Readonly<Knight>; symbol: string }) | undefined {
  const knight = before.knights[parseInt(decision) - 1];
  if (!knight) return undefined;
  const reach = knight.kind === 'jumper' && !decision.includes('step') ? 2 : 1;
  const along = (back: string, forth: string): number =>
    reach * (Number(decision.endsWith(forth)) - Number(decision.endsWith(back)));
  const isBlocked = (point: Point): boolean => {
    const symbol = symbolAt(before, setup, point);
    const other = at(onBoard(before), point);
    return (
      symbol === '#' ||
      (symbol === '%' && !(knight.kind === 'eater' && knight.load > 0)) ||
      (other !== undefined && other !== knight)
    );
  };
  const aim = { x: knight.x + along('left', 'right'), y: knight.y + along('up', 'down') };
  if (isBlocked(aim)) return undefined;
  const cell = setup.cells[symbolAt(before, setup, aim)];
  const leadsOn =
    cell?.kind === 'teleport' && !isBlocked(cell) && setup.cells[symbolAt(before, setup, cell)]?.kind !== 'teleport';
  const { x, y } = leadsOn ? cell : aim;
  return { x, y, knight, symbol: symbolAt(before, setup, { x, y }) };
}

/** The bricks that this journey puts into a hole. */
function bricksUsed(journey: ReturnType<typeof journeyOf>): number {
  const size = Number(journey?.symbol);
  return journey?.knight.kind === 'builder' && size <= journey.knight.load ? size : 0;
}

/** What the knight takes from a store at the end of this journey. */
function taken({ before }: Change<Knights>, journey: ReturnType<typeof journeyOf>, { cells }: Setup): number {
  const store = journey && cells[journey.symbol];
  if (
    !store ||
    store.kind === 'teleport' ||
    journey.knight.kind !== { dentist: 'eater', brickyard: 'builder' }[store.kind]
  )
    return 0;
  return Math.min(at(before.producing, journey)?.stock ?? store.capacity, journey.knight.max - journey.knight.load);
}

/** What holds in every state. */
export const invariants: Game<Knights>['invariants'] = {
  'no two knights share a cell': (state) => onBoard(state).every((knight, _, all) => at(all, knight) === knight),

  'nobody stands in a wall, a hole, a mine or the lair': (state, setup) =>
    onBoard(state).every((knight) => !/[#%*L1-9]/.test(symbolAt(state, setup, knight))),

  'while a knight waits, the start is taken': (state) =>
    state.phase !== 'playing' ||
    state.knights.every(({ status }) => status !== 'waiting') ||
    at(onBoard(state), state.start) !== undefined,

  'a knight sees his cell and its neighbours': (state, { map }) =>
    onBoard(state)
      .flatMap(around)
      .every((point) => map[point.y]?.[point.x] === undefined || seenAs(state, point) !== '?'),
};

/** What holds of every step. */
export const properties: Game<Knights>['properties'] = {
  'the game is won with enough knights in the lair, and lost with too few alive or by surrender': (
    { after, decision },
    { need },
  ) => {
    const count = (wanted: string): number => after.knights.filter(({ status }) => status === wanted).length;
    return (
      after.phase ===
      (count('lair') >= need ? 'won' : 5 - count('dead') < need || decision === 'surrender' ? 'lost' : 'playing')
    );
  },

  'an order takes one turn, and an option none': ({ before, after, decision }) =>
    after.turn === before.turn + (after.phase === 'playing' && !decision?.startsWith('option') ? 1 : 0),

  'only the knight who is ordered moves, and a teleport takes him on unless its target is blocked or a teleport': (
    change,
    setup,
  ) => {
    const journey = journeyOf(change, setup);
    return onBoard(change.before).every(
      (knight) =>
        distance(change.after.knights[knight.number - 1]!, knight === journey?.knight ? journey : knight) === 0,
    );
  },

  'a mine kills him and his neighbours, a hole whoever cannot fill it, and the lair saves him': (change, setup) => {
    const journey = journeyOf(change, setup);
    return change.before.knights.every((knight, index) => {
      const { status } = change.after.knights[index]!;
      if (knight.status === 'waiting') return status === 'waiting' || status === 'board';
      if (knight.status !== 'board' || !journey) return status === knight.status;
      if (knight !== journey.knight)
        return status === (journey.symbol === '*' && distance(knight, journey) === 1 ? 'dead' : 'board');
      const dies = journey.symbol === '*' || (Number(journey.symbol) > 0 && bricksUsed(journey) === 0);
      return status === (dies ? 'dead' : journey.symbol === 'L' ? 'lair' : 'board');
    });
  },

  'a wall costs one tooth and a hole its size in bricks, and a store gives all that he can take': (change, setup) => {
    const journey = journeyOf(change, setup);
    const gain = taken(change, journey, setup) - bricksUsed(journey) - Number(journey?.symbol === '%');
    return change.before.knights.every(
      (knight, index) => change.after.knights[index]!.load === knight.load + (knight === journey?.knight ? gain : 0),
    );
  },

  'eating, filling and blasts spend cells, which renew after 20 turns once nobody is on them': (change, setup) => {
    const { before, after } = change;
    const journey = journeyOf(change, setup);
    const spends = journey && (/[%*]/.test(journey.symbol) || bricksUsed(journey) > 0) ? [journey] : [];
    const blasted =
      journey?.symbol === '*' ? around(journey).filter((point) => symbolAt(before, setup, point) === '%') : [];
    const waiting = before.spent.filter(
      (cell) => after.turn === before.turn || after.turn < cell.turn + 20 || at(onBoard(after), cell),
    );
    const due = [...waiting, ...[...spends, ...blasted].map(({ x, y }) => ({ x, y, turn: before.turn }))];
    return after.spent.length === due.length && due.every((cell) => at(after.spent, cell)?.turn === cell.turn);
  },

  'a store that is not full makes one unit each period': (change, setup) => {
    const { before, after } = change;
    const journey = journeyOf(change, setup);
    const amount = taken(change, journey, setup);
    return [...before.producing, ...after.producing, ...(amount > 0 ? [journey!] : [])].every((point) => {
      const { capacity, every } = setup.cells[symbolAt(before, setup, point)] as { capacity: number; every: number };
      const was = at(before.producing, point) ?? { stock: capacity, due: before.turn + every };
      const makes = after.turn > before.turn && after.turn === was.due;
      const stock = was.stock - (journey && distance(journey, point) === 0 ? amount : 0) + Number(makes);
      const is = at(after.producing, point);
      return stock === capacity ? !is : is?.stock === stock && is.due === was.due + (makes ? every : 0);
    });
  },

  'a cell is seen only from beside it, or by bouncing off it': ({ events }) => {
    const stops = events.filter((event) => 'knight' in event && 'x' in event);
    return events.every(
      (event) =>
        event.type !== 'saw' || stops.some((stop) => distance(stop, event) <= (stop.type === 'bounced' ? 0 : 1)),
    );
  },
};
