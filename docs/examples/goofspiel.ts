import { type Asking, defineGame } from 'turnlog';
import { z } from 'zod';

export interface Goofspiel {
  setup: { players: number; cards: number };
  state: { prizes: number[]; prize: number | null; hands: number[][]; scores: number[] };
  decision: never;
  answer: number;
  event:
    | { type: 'turnedUp'; prize: number }
    | { type: 'bid'; bids: number[] }
    | { type: 'won'; seat: number; prize: number };
}

const NAMES = ['Ann', 'Bob', 'Cyd', 'Dee'];

const upTo = (most: number): number[] => Array.from({ length: most }, (_, index) => index + 1);

/** Goofspiel: a prize card is turned up, and all bid a card for it in secret. The one highest bid takes it; on a tie nobody does. */
export default defineGame<Goofspiel>({
  name: 'goofspiel',
  version: 1,
  inPlace: true,
  setup: z.object({ players: z.int().min(2).max(4).default(2), cards: z.int().min(1).max(13).default(6) }),
  seats: ({ players }) => NAMES.slice(0, players).map((name) => ({ name })),
  initial: ({ players, cards }) => ({
    prizes: upTo(cards),
    prize: null,
    hands: upTo(players).map(() => upTo(cards)),
    scores: upTo(players).map(() => 0),
  }),

  next({ prizes, scores }) {
    if (prizes.length > 0) return { kind: 'auto' };
    return { kind: 'over', winners: [...scores.keys()].filter((seat) => scores[seat] === Math.max(...scores)), scores };
  },

  /** One round. In the last, each seat has one card left, so nobody is asked. */
  *advance({ prizes, hands }, { emit, draw, askAll }): Asking {
    const last = prizes.length === 1;
    const prize = prizes[last ? 0 : draw(0, prizes.length - 1)]!;
    emit({ type: 'turnedUp', prize });
    const bids = last
      ? hands.flat()
      : yield* askAll(hands.map((legal, seat) => ({ seat, legal, prompt: `Bid for the ${prize}` })));
    emit({ type: 'bid', bids });
    const seat = bids.indexOf(Math.max(...bids));
    if (bids.lastIndexOf(bids[seat]!) === seat) emit({ type: 'won', seat, prize });
  },

  decide() {},

  evolve: {
    turnedUp(draft, { prize }) {
      draft.prize = prize;
      draft.prizes.splice(draft.prizes.indexOf(prize), 1);
    },
    bid(draft, { bids }) {
      draft.prize = null;
      draft.hands = draft.hands.map((hand, seat) => hand.filter((card) => card !== bids[seat]));
    },
    won(draft, { seat, prize }) {
      draft.scores[seat]! += prize;
    },
  },

  describe(event) {
    if (event.type === 'turnedUp') return `The prize is ${event.prize}.`;
    if (event.type === 'won') return `${NAMES[event.seat]} takes the ${event.prize}.`;
    return `${event.bids.map((bid, seat) => `${NAMES[seat]} bids ${bid}`).join(', ')}.`;
  },
  render: ({ hands, scores }) =>
    hands
      .map((hand, seat) => `${NAMES[seat]} has ${scores[seat]} points, and holds ${hand.join(' ') || 'nothing'}.`)
      .join('\n'),

  invariants: { 'all hold as many cards': ({ hands }) => hands.every((hand) => hand.length === hands[0]!.length) },
  setups: (fc) => fc.record({ players: fc.integer({ min: 2, max: 4 }), cards: fc.integer({ min: 1, max: 8 }) }),
});
