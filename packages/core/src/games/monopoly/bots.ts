import type { Bot } from '../../contract/index.js';
import { tileOnOffer } from './rules.js';
import type { PlayerKind } from './setup.js';
import type { Monopoly } from './state.js';

/** What each kind of player buys. The cheater's die belongs to the rules. */
export const bots: Record<Exclude<PlayerKind, 'human'>, Bot<Monopoly>> = {
  passive: () => 'pass',
  aggressive: () => 'buy',
  conservative: (state, _legal, { seat, setup }) =>
    2 * tileOnOffer(state, setup).price < state.players[seat]!.money ? 'buy' : 'pass',
  tricky: (_state, _legal, { draw }) => (draw(0, 1) === 1 ? 'buy' : 'pass'),
  cheating: () => 'buy',
};
