/** The keys, for the terminal and the page. */
import type { DeepReadonly, Pressed } from '../../contract/index.js';
import type { Direction } from './cells.js';
import type { Options } from './setup.js';
import type { Decision, Knight } from './state.js';
import type { View } from './view.js';

/** The key that turns each option on and off. */
export const OPTION_KEYS: Readonly<Record<keyof Options, string>> = {
  'show-renewals': 'r',
  'show-production': 'p',
  'short-jump': 's',
};

/** For terminals that do not tell Shift with an arrow from the arrow alone. */
const SHORT_KEYS: Readonly<Record<string, Direction>> = { h: 'left', j: 'down', k: 'up', l: 'right' };

const AWAY = { waiting: 'is still waiting for the start to be free', lair: 'is safe in the lair', dead: 'is dead' };

/** The knight who is selected: the one asked for while he is on the board, and otherwise the first on it. */
export function selectedKnight(
  { knights }: DeepReadonly<View>,
  selected: number | undefined,
): Readonly<Knight> | undefined {
  const onBoard = knights.filter(({ status }) => status === 'board');
  return onBoard.find(({ number }) => number === selected) ?? onBoard[0];
}

function move(
  view: DeepReadonly<View>,
  selected: number | undefined,
  direction: string,
  short: boolean,
): Pressed<Decision> {
  const knight = selectedKnight(view, selected);
  if (!knight) return { say: 'No knight is on the board.' };
  const isShort = short && knight.kind === 'jumper';
  const found = view.moves.find(
    (one) => one.knight === knight.number && one.direction === direction && one.short === isShort,
  );
  if (!found)
    return { say: `A jumper moves one cell only with short-jump. Press ${OPTION_KEYS['short-jump']} to turn it on.` };
  return found.effect === 'forbidden'
    ? { say: `Knight ${knight.number} cannot go ${direction}.` }
    : { decision: found.decision };
}

/** What a key does. */
export function press(
  key: string,
  view: DeepReadonly<View>,
  selected: number | undefined,
): Pressed<Decision> | undefined {
  const knight = view.knights.find(({ number }) => String(number) === key);
  if (knight)
    return knight.status === 'board' ? { select: knight.number } : { say: `Knight ${key} ${AWAY[knight.status]}.` };
  const [, shift, arrow] = /^(shift\+)?(up|down|left|right)$/.exec(key) ?? [];
  if (arrow) return move(view, selected, arrow, shift !== undefined);
  if (Object.hasOwn(SHORT_KEYS, key)) return move(view, selected, SHORT_KEYS[key]!, true);
  if (key === 'w' || key === 'space') return { decision: 'wait' };
  if (key === 'x') return { decision: 'surrender', confirm: 'Surrender, and lose the game?' };
  const option = (Object.keys(OPTION_KEYS) as (keyof Options)[]).find((name) => OPTION_KEYS[name] === key);
  return option && { decision: `option ${option} ${view.options[option] ? 'off' : 'on'}` };
}

/** The keys in one line. */
export const HINT = '1-5 select  arrows move  w wait  x surrender';

/** The keys, the cells and the signs. It fits a terminal of 80 × 24. */
export const HELP = `Lead enough knights to the dragon's lair. Each order takes one turn.

1-5     select a knight               w, space  wait a turn
arrows  move him                      x         surrender
Shift+arrows, or h j k l              r, p      show renewals, production
        move a jumper one cell        s         allow that short jump

K1 ordinary   E2 eater   B3 builder   J4 jumper, who leaps two cells

##  wall          %%  edible wall: an eater opens it for one tooth
S   start         o3  hole: a builder fills it with 3 bricks; others die
L   lair          **  mine: kills him and his neighbours, opens %% beside it
T   teleport      d2  dentist with 2 teeth      b4  brickyard with 4 bricks
.   floor         ~7  a wall, hole or mine that is back in 7 turns

The sign after a cell says what moving there would do:
+ free    $ costly    > teleport    ? unknown    ! deadly    x forbidden`;
