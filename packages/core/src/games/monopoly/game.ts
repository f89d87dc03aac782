import { defineGame, type Game } from '../../contract/index.js';
import { bots } from './bots.js';
import { describe } from './describe.js';
import { invariants, properties } from './laws.js';
import { setups } from './random-setups.js';
import { render } from './render.js';
import { advance, decide, next } from './rules.js';
import { setupSchema } from './setup.js';
import { evolve, initial, type Monopoly } from './state.js';

/** A simplified Monopoly. docs/monopoly.md has the rules. */
export const monopoly: Game<Monopoly> = defineGame<Monopoly>({
  name: 'monopoly',
  version: 1,
  inPlace: true,
  setup: setupSchema,
  seats: ({ players }) => players.map(({ kind, name }) => (kind === 'human' ? { name } : { name, bot: kind })),
  initial,
  next,
  advance,
  decide,
  evolve,
  bots,
  rotate: (setup, by) => ({ ...setup, players: [...setup.players.slice(-by), ...setup.players.slice(0, -by)] }),
  describe,
  render,
  invariants,
  properties,
  setups,
});
