/** The `search` bot. It is an ordinary bot, which knows the game only through the games that its context imagines. */
import type { Bot } from '../contract/game.js';
import type { ImaginedGame } from '../contract/imagined-game.js';
import { lookAhead } from './look-ahead.js';
import { searchTree } from './tree-search.js';

const TRIES_TO_THE_END = 2000;
const TRIES_TO_EVALUATE = 100;

/** The bot that plays to win, or else for its score, with so many tries for each decision. `usual` answers where it cannot search. */
export function searchBot(usual: Bot | undefined, tries?: number): Bot {
  return (view, legal, context) => {
    const { seat, forms, imagine, sample } = context;
    if (legal.length === 1 && !forms) return legal[0];
    const unsearched = (): unknown => (usual ? usual(view, legal, context) : sample());
    const game = imagine();
    const decisions = game?.decisions(seat) ?? [];
    if (!game || decisions.length === 0) return unsearched();
    // Once one imagined game has fitted, there always is one.
    const again = imagine as (luck?: number) => ImaginedGame;
    if (game.evaluate(seat) !== undefined)
      return lookAhead(again, seat, decisions, usual && game.askBot(seat), tries ?? TRIES_TO_EVALUATE);
    return (
      searchTree(again, context, decisions, decisions.length > 1 ? (tries ?? TRIES_TO_THE_END) : 1) ?? unsearched()
    );
  };
}
