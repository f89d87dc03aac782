// Ann cuts a cake, and Bob picks his piece: one rule that asks two seats.
import { type Asking, defineGame, range } from 'turnlog';

export default defineGame<{
  setup: {};
  state: { shares: number[] };
  decision: never;
  answer: number | 'left' | 'right';
  event: { type: 'shared'; shares: number[] };
}>({
  name: 'cake',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ shares: [] }),
  next: ({ shares }) =>
    shares.length === 0
      ? { kind: 'auto' }
      : { kind: 'over', winners: [0, 1].filter((seat) => shares[seat]! >= 6), scores: shares },
  *advance(_state, { ask, emit }): Asking {
    const cut = yield* ask({ seat: 0, forms: [range(1, 11)], prompt: 'Cut after which of the 12 slices?' });
    const side = yield* ask({ seat: 1, legal: ['left', 'right'], prompt: `Take ${cut} or ${12 - cut}?` });
    emit({ type: 'shared', shares: side === 'left' ? [12 - cut, cut] : [cut, 12 - cut] });
  },
  decide() {},
  evolve: {
    shared(draft, { shares }) {
      draft.shares = shares;
    },
  },
});
