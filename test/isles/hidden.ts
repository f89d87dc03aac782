import { type Game, shuffle } from 'turnlog';
import { bag, cardsOf, DECK, RES, size } from './board.ts';
import type { Isles } from './types.ts';
export const view: Game<Isles>['view'] = ({ players, deck, ...open }, seat) => ({
  ...open,
  me: seat,
  mine: seat === null ? null : players[seat],
  deck: deck.length,
  players: players.map((p) => ({ hand: size(p.hand), cards: p.cards.length + p.fresh.length, knights: p.knights })),
});
export const redact: Game<Isles>['redact'] = (e, seat) => {
  if (e.type === 'shuffled') return null;
  if (e.type === 'stole' && seat !== e.seat && seat !== e.from) return { ...e, res: null };
  if (e.type === 'bought' && seat !== e.seat) return { type: 'bought', seat: e.seat, card: null };
  return e;
};
export const secrets: Game<Isles>['secrets'] = {
  hidden: (s, seat) => [
    'deck.*',
    ...s.players.flatMap((_, p) =>
      p === seat ? [] : [`players.${p}.hand.*`, `players.${p}.cards.*`, `players.${p}.fresh.*`],
    ),
  ],
  // These are open, though they may change only hidden parts of the state.
  reveals: (e, seat) =>
    ['rolled', 'gained', 'paid', 'discarded', 'gave'].includes(e.type) ||
    (e.type === 'bought' && seat === e.seat) ||
    (e.type === 'stole' && (seat === e.seat || seat === e.from || ['seat', 'from'])),
};
export const imagine: Game<Isles>['imagine'] = ({ me, mine, deck: _deck, players, ...open }, { draw }) => {
  // A seat holds the cards that it offers or bids.
  const shown = players.map((_, seat) => {
    const terms = seat === open.current && open.offer?.waiting.length ? open.offer : open.bids[seat];
    return terms && seat !== me ? cardsOf(terms.give) : [];
  });
  const pool = bag(shown.flat());
  for (const r of RES) pool[r] = 19 - open.bank[r] - (mine?.hand[r] ?? 0) - pool[r];
  const loose = shuffle(cardsOf(pool), draw);
  const unseen = [...DECK];
  for (const c of [...open.spent, ...(mine?.cards ?? []), ...(mine?.fresh ?? [])]) unseen.splice(unseen.indexOf(c), 1);
  const devs = shuffle(unseen, draw);
  return {
    ...open,
    players: players.map((p, seat) =>
      seat === me && mine
        ? mine
        : {
            hand: bag([...shown[seat], ...loose.splice(0, p.hand - shown[seat].length)]),
            cards: devs.splice(0, p.cards),
            fresh: [],
            knights: p.knights,
          },
    ),
    deck: devs,
  };
};
