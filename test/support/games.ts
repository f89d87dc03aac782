import { defineGame, shuffle } from 'turnlog';

/** Seat 0 adds 1 or 2 until the total is 5. `parts` replace parts of it. */
export function counter(parts = {}) {
  return defineGame({
    name: 'counter',
    version: 1,
    seats: () => [{ name: 'Ann' }],
    initial: () => ({ total: 0 }),
    next: ({ total }) => (total >= 5 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [1, 2] }),
    decide: (_state, by, { emit }) => emit({ type: 'added', by }),
    evolve: { added: (draft, { by }) => (draft.total += by) },
    ...parts,
  });
}

/** Each of two seats is dealt a secret card and makes a secret bid. The higher sum wins. */
export const sealedBids = defineGame({
  name: 'sealed-bids',
  version: 1,
  secretSetup: true,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ cards: [], bids: [] }),
  next({ cards, bids }) {
    if (cards.length === 0) return { kind: 'auto' };
    if (bids.length < 2)
      return {
        kind: 'choice',
        seat: bids.length,
        legal: [
          { bid: 1, open: false },
          { bid: 2, open: false },
        ],
      };
    return { kind: 'over', winners: [Number(cards[1] + bids[1] > cards[0] + bids[0])] };
  },
  advance(_state, { setup, emit, draw }) {
    shuffle(setup.deck, draw)
      .slice(0, 2)
      .forEach((card, seat) => emit({ type: 'dealt', seat, card }));
  },
  decide: (_state, { bid }, { seat, emit }) => emit({ type: 'bid', seat, bid }),
  evolve: { dealt: (draft, { card }) => draft.cards.push(card), bid: (draft, { bid }) => draft.bids.push(bid) },
  view: ({ cards }, seat) => ({ card: cards[seat] ?? null }),
  redact: (event, seat, { state }) =>
    event.seat === seat ? event : event.type === 'bid' ? null : { type: 'dealt', before: state.cards.length },
});
