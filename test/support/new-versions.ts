// Later versions of the deck-builder and of a small card game. test/saved has a record that needs them as they are.
import { shuffle } from 'turnlog';
import first from '../../docs/examples/deck-builder.js';

/** Cards give `coins` where they gave 2, and the state counts each seat's draws in the shape that `count` keeps. */
const deckBuilder = (coins, fresh, count) => ({
  ...first,
  initial: (setup) => ({ ...first.initial(setup), drawn: fresh(setup) }),
  decide(state, decision, table) {
    const isWeakened = (event) => event.type === 'got' && event.coins === 2 && !event.buys;
    const emit = (event) => table.emit(isWeakened(event) ? { ...event, coins } : event);
    return first.decide(state, decision, { ...table, emit });
  },
  evolve: {
    ...first.evolve,
    drew(draft, event) {
      first.evolve.drew(draft, event);
      count(draft.drawn, event);
    },
  },
});

const zeros = ({ players }) => Array(players).fill(0);

export const harbour2 = {
  ...deckBuilder(1, zeros, (drawn, { seat, cards }) => (drawn[seat] += cards.length)),
  version: 2,
  previous: [first],
  upgrade: (state, { setup }) => ({ ...state, drawn: zeros(setup) }),
};

export const harbour3 = {
  ...deckBuilder(
    0,
    (setup) => ({ bySeat: zeros(setup) }),
    ({ bySeat }, { seat, cards }) => (bySeat[seat] += cards.length),
  ),
  version: 3,
  previous: [harbour2],
  upgrade: (state, { from, setup }) => ({ ...state, drawn: { bySeat: from === 1 ? zeros(setup) : state.drawn } }),
};

/** One seat is dealt four of these cards, and plays them by their places for their points. */
export const dealOf = (cards) => ({
  name: 'deal',
  version: 1,
  seats: () => [{ name: 'Ann' }],
  initial: () => ({ hand: null, points: 0 }),
  next({ hand }) {
    if (!hand) return { kind: 'auto' };
    return hand.length > 0 ? { kind: 'choice', seat: 0, legal: [...hand.keys()] } : { kind: 'over', winners: [0] };
  },
  advance: (_state, { emit, draw }) => emit({ type: 'dealt', hand: shuffle(cards, draw).slice(0, 4) }),
  decide: (_state, at, { emit }) => emit({ type: 'played', at }),
  evolve: {
    dealt: (draft, { hand }) => (draft.hand = hand),
    played: (draft, { at }) => (draft.points += draft.hand.splice(at, 1)[0]),
  },
});

export const deal = dealOf([1, 2, 3, 4, 5, 6, 7, 8]);

/** One more card, so that a seed deals another hand. */
export const deal2 = { ...dealOf([1, 2, 3, 4, 5, 6, 7, 8, 9]), version: 2, previous: [deal] };
