import { defineGame, shuffle } from 'turnlog';

type Card = 'J' | 'Q' | 'K';
type Action = 'pass' | 'bet';

export interface KuhnPoker {
  setup: object;
  state: { cards: Card[]; actions: Action[] };
  decision: Action;
  event: { type: 'dealt'; seat: number; card: Card } | { type: 'acted'; seat: number; action: Action };
  view: { card: Card | null; shown: Card[]; actions: Action[] };
  told: { type: 'dealt'; seat: number; card: null };
}

const DECK: readonly Card[] = ['J', 'Q', 'K'];
const NAMES = ['Ann', 'Bob'];

/** Two passes, or a bet that is called, end the game with both cards on the table. */
const isShowdown = (actions: readonly Action[]): boolean => actions.length >= 2 && actions.at(-1) === actions.at(-2);

/** Kuhn poker: three cards, one each, an ante of 1, and one bet of 1. Passing after a bet folds. */
export default defineGame<KuhnPoker>({
  name: 'kuhn-poker',
  version: 1,
  inPlace: true,
  seats: () => NAMES.map((name) => ({ name })),
  initial: () => ({ cards: [], actions: [] }),

  next({ cards, actions }) {
    if (cards.length === 0) return { kind: 'auto' };
    const seat = actions.length % 2;
    if (actions.length < 2 || actions.join() === 'pass,bet') return { kind: 'choice', seat, legal: ['pass', 'bet'] };
    const folded = actions.at(-2) === 'bet' && actions.at(-1) === 'pass';
    const winner = folded ? seat : Number(DECK.indexOf(cards[1]!) > DECK.indexOf(cards[0]!));
    const prize = actions.at(-1) === 'bet' ? 2 : 1;
    return { kind: 'over', winners: [winner], scores: NAMES.map((_, other) => (other === winner ? prize : -prize)) };
  },

  advance(_state, { emit, draw }) {
    const deck = shuffle(DECK, draw);
    for (const seat of NAMES.keys()) emit({ type: 'dealt', seat, card: deck[seat]! });
  },

  decide(_state, action, { seat, emit }) {
    emit({ type: 'acted', seat, action });
  },

  evolve: {
    dealt(draft, { card }) {
      draft.cards.push(card);
    },
    acted(draft, { action }) {
      draft.actions.push(action);
    },
  },

  view: ({ cards, actions }, seat) => ({
    card: cards[seat ?? -1] ?? null,
    shown: isShowdown(actions) ? cards : [],
    actions,
  }),
  redact: (event, seat) => (event.type === 'dealt' && event.seat !== seat ? { ...event, card: null } : event),

  secrets: {
    hidden: ({ actions }, seat) =>
      isShowdown(actions) ? [] : [0, 1].filter((other) => other !== seat).map((other) => `cards.${other}`),
  },

  /** The other seat holds one of the two cards that this one does not. */
  imagine({ card, actions }, { seat, draw }) {
    const other = DECK.filter((one) => one !== card)[draw(0, 1)]!;
    return { cards: seat === 0 ? [card!, other] : [other, card!], actions };
  },

  describe: (told) =>
    `${NAMES[told.seat]} ${told.type === 'dealt' ? `is dealt ${told.card ?? 'a card'}` : told.action === 'bet' ? 'bets' : 'passes'}.`,
  render({ card, shown }) {
    if (shown.length > 0) return shown.map((one, seat) => `${NAMES[seat]} shows ${one}.`).join(' ');
    return card ? `You hold ${card}.` : '';
  },

  invariants: { 'no card is dealt twice': ({ cards }) => new Set(cards).size === cards.length },
});
