// Isles, our game of full size: building, trading and secret cards for three or four, in about 600 steps.
import { defineGame } from 'turnlog';
import { NAMES } from './board.ts';
import { greedy, trader } from './bot.ts';
import { evaluate } from './evaluate.ts';
import { evolve, initial } from './evolve.ts';
import { imagine, redact, secrets, view } from './hidden.ts';
import { invariants, properties, sometimes } from './laws.ts';
import { picture } from './picture.ts';
import { advance, decide, next, whyNot } from './rules.ts';
import { type Isles, schema } from './types.ts';
import { describe, label } from './words.ts';

export default defineGame<Isles>({
  name: 'isles',
  version: 1,
  setup: schema,
  seats: ({ players }) => NAMES.slice(0, players).map((name) => ({ name })),
  initial,
  next,
  whyNot,
  advance,
  decide,
  evolve,
  view,
  redact,
  secrets,
  imagine,
  evaluate,
  undoable: ['paid', 'built', 'awarded'],
  invariants,
  properties,
  sometimes,
  label,
  describe,
  picture,
  setups: (fc) => fc.record({ players: fc.integer({ min: 3, max: 4 }), friendlyRobber: fc.boolean() }),
  bots: { default: trader, loner: greedy(false) },
  metrics: { turns: (s) => s.turn },
});
