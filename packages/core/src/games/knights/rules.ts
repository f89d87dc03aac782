/** A turn: how it begins, the player's order, and winning and losing. */
import type { Context as ContextOf, DeepReadonly, Next } from '../../contract/index.js';
import { arrive, see } from './arrival.js';
import { cellOnMap, toward } from './cells.js';
import type { Knights } from './game-types.js';
import { effectOf, movesOf, sizeOf, stridesOf } from './moves.js';
import type { Options, Point, Setup } from './setup.js';
import { type Decision, knightAt, RENEWAL, type State as MutableState } from './state.js';

type State = DeepReadonly<MutableState>;
type Context = ContextOf<Knights>;

/** Any move that is not forbidden, waiting, surrender, or giving an option its other value. */
export function next(state: State, setup: DeepReadonly<Setup>): Next<Decision> {
  if (state.phase === 'new') return { kind: 'auto' };
  if (state.phase !== 'playing') return { kind: 'over', winners: state.phase === 'won' ? [0] : [] };
  const moves = movesOf(state, sizeOf(setup)).filter(({ effect }) => effect !== 'forbidden');
  const options = Object.entries(state.options).map(
    ([option, on]) => `option ${option} ${on ? 'off' : 'on'}` as Decision,
  );
  return {
    kind: 'choice',
    seat: 0,
    legal: [...moves.map(({ decision }) => decision), 'wait', 'surrender', ...options],
  };
}

function rowByRow(cells: readonly Readonly<Point>[]): Point[] {
  return cells.map(({ x, y }) => ({ x, y })).sort((a, b) => a.y - b.y || a.x - b.x);
}

/** The counter goes up, cells renew, stores produce, and the first waiting knight appears if there is room. */
export function beginTurn(state: State, context: Context): void {
  const { emit } = context;
  const turn = state.turn + 1;
  emit({ type: 'turnBegan', turn });
  const renewing = state.spent.filter((cell) => turn - cell.turn >= RENEWAL && !knightAt(state.knights, cell));
  for (const at of rowByRow(renewing)) emit({ type: 'renewed', ...at });
  for (const at of rowByRow(state.producing.filter(({ due }) => due === turn))) emit({ type: 'produced', ...at });
  const waiting = state.knights.find(({ status }) => status === 'waiting');
  if (waiting && !knightAt(state.knights, state.start)) arrive(state, 'appeared', waiting, { ...state.start }, context);
}

/** If an unseen cell turns out to be blocked, the jumper stays where he was, and sees that one cell. */
function move(state: State, decision: Decision, context: Context): void {
  const knight = state.knights[parseInt(decision) - 1]!;
  const { direction, distance } = stridesOf(knight, state.options).find((stride) => stride.decision === decision)!;
  const to = toward(knight, direction, distance);
  if (effectOf(state, knight, cellOnMap(context.setup, to)!, to) === 'forbidden') {
    context.emit({ type: 'bounced', knight: knight.number, ...to });
    see(state, to, context);
  } else {
    arrive(state, 'moved', knight, to, context);
  }
}

/** After an order the game is won or lost, or the next turn begins. Setting an option takes no turn. */
export function decide(state: State, decision: Decision, context: Context): void {
  const { setup, emit } = context;
  const [word, option, value] = decision.split(' ');
  if (word === 'option') {
    emit({ type: 'optionSet', option: option as keyof Options, on: value === 'on' });
    return;
  }
  if (word === 'wait') emit({ type: 'waited' });
  else if (word === 'surrender') emit({ type: 'surrendered' });
  else move(state, decision, context);

  const statuses = state.knights.map(({ status }) => status);
  const won = statuses.filter((status) => status === 'lair').length >= setup.need;
  const lost = word === 'surrender' || statuses.filter((status) => status !== 'dead').length < setup.need;
  if (won || lost) emit({ type: 'finished', won });
  else beginTurn(state, context);
}
