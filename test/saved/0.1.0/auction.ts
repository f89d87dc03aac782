// Sealed bids, in a rule that waits. Like the records beside them, these rules never change.
import { defineGame, range, shuffle } from 'turnlog';

const first = defineGame({
  name: 'auction',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ goals: [], money: [100, 100], lots: ['vase', 'clock', 'rug', 'lamp'], owned: [[], []] }),
  next: ({ lots, owned, goals }) =>
    lots.length > 1 ? { kind: 'auto' } : { kind: 'over', winners: [0, 1].filter((s) => owned[s].includes(goals[s])) },
  *advance({ goals, lots, money }, { emit, draw, ask, askAll }) {
    if (goals.length === 0) return emit({ type: 'dealt', goals: shuffle(lots, draw).slice(0, 2) });
    const bids = yield* askAll([0, 1].map((seat) => ({ seat, forms: [range(0, money[seat])], prompt: 'Your bid' })));
    const seat = bids[1] > bids[0] ? 1 : 0;
    const lot = yield* ask({ seat, legal: [...lots], prompt: 'Which lot?' });
    emit({ type: 'sold', seat, lot, price: bids[seat] });
  },
  decide() {},
  evolve: {
    dealt: (draft, { goals }) => (draft.goals = goals),
    sold(draft, { seat, lot, price }) {
      draft.money[seat] -= price;
      draft.owned[seat].push(lot);
      draft.lots = draft.lots.filter((other) => other !== lot);
    },
  },
  view: ({ goals, ...open }, seat) => ({ ...open, goal: goals[seat ?? -1] ?? null }),
  redact: (event) => (event.type === 'dealt' ? { type: 'dealt' } : event),
});

/** Version 2 counts the sales. */
export default defineGame({
  ...first,
  version: 2,
  previous: [first],
  initial: (setup) => ({ ...first.initial(setup), sales: 0 }),
  upgrade: (state) => ({ ...state, sales: 0 }),
  evolve: {
    ...first.evolve,
    sold(draft, event) {
      first.evolve.sold(draft, event);
      draft.sales++;
    },
  },
});
