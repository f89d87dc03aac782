import { defineGame, type Game } from '../../contract/index.js';
import { defaultBot } from './bot.js';
import { describe } from './describe.js';
import { evolve } from './evolve.js';
import type { Knights } from './game-types.js';
import { HELP, HINT, press } from './keys.js';
import { invariants, properties } from './laws.js';
import { setups } from './random-setups.js';
import { beginTurn, decide, next } from './rules.js';
import { render, screen } from './screen.js';
import { setupSchema } from './setup.js';
import { initial } from './state.js';
import { view } from './view.js';

/** Knights in the labyrinth. docs/knights.md has the rules. */
export const knights: Game<Knights> = defineGame<Knights>({
  name: 'knights',
  version: 1,
  inPlace: true,
  setup: setupSchema,
  seats: () => [{ name: 'The player' }],
  initial,
  next,
  advance: beginTurn,
  decide,
  evolve,
  view,
  // An event only ever speaks of cells that the knights see as it happens, so none needs hiding.
  redact: (event) => event,
  secretSetup: true,
  // The unseen map is in the setup. Of the state, only the times that an option does not show are hidden.
  secrets: {
    hidden: ({ options }) => [
      ...(options['show-renewals'] ? [] : ['spent.*.turn']),
      ...(options['show-production'] ? [] : ['producing.*.due']),
    ],
    reveals: () => true,
  },
  bots: { default: defaultBot },
  describe,
  render,
  keys: { press, screen, hint: HINT, help: HELP },
  invariants,
  properties,
  sometimes: { 'the map is won': ({ after }) => after.phase === 'won' },
  setups,
});
