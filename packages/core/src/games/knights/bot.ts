/** The `default` bot. It keeps nothing between decisions: each time it works toward the best goal that the view shows. */
import type { Bot, Draw } from '../../contract/index.js';
import { PLANS } from './bot-plans.js';
import type { View } from './bot-routes.js';
import { onBoard } from './bot-teamwork.js';
import { hasSeen } from './cells.js';
import type { Knights } from './game-types.js';
import type { Decision } from './state.js';

/**
 * The bot cannot remember going in circles, so it goes by the turns that it has had for each seen cell. Past `restless`
 * it makes some moves at random, and past `hopeless` it gives up. The bundled maps take fewer than two.
 */
const PATIENCE = { restless: 3, hopeless: 20 };

/** A move at random that is known to be safe, or a wait. */
function shuffleAbout({ moves }: View, draw: Draw): Decision {
  const safe = moves.filter(({ effect }) => effect === 'free' || effect === 'costly');
  return safe[draw(0, safe.length + 1)]?.decision ?? 'wait';
}

/** Explores, opens gates as a team, gives a knight to a mine if it must, and surrenders with nothing left to try. */
export const defaultBot: Bot<Knights> = (frozen, _legal, { draw }) => {
  // These are searched for each cell of each route, and V8 searches a frozen array several times slower.
  const view = { ...frozen, knights: [...frozen.knights], spent: [...frozen.spent] };
  if (!hasSeen(view.seen, view.turn / PATIENCE.hopeless)) return 'surrender';
  const restless = !hasSeen(view.seen, view.turn / PATIENCE.restless);
  if (restless && draw(0, 3) === 0) return shuffleAbout(view, draw);
  if (!view.options['show-renewals']) return 'option show-renewals on';
  if (!view.options['short-jump'] && onBoard(view).some(({ kind }) => kind === 'jumper')) return 'option short-jump on';
  let jammed = false;
  for (const plan of PLANS) {
    const decision = plan(view);
    if (decision && decision !== 'jammed') return decision;
    jammed ||= decision === 'jammed';
    if (jammed && !restless) break;
  }
  return jammed ? shuffleAbout(view, draw) : 'surrender';
};
