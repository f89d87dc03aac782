// An auction for two. A bid is a form, since a million decisions are too many to list.
import { defineGame, range } from 'turnlog';

export default defineGame<{
  setup: {};
  state: { bid: number; seat: number; passed: boolean };
  decision: 'pass' | { bid: number };
  event: { type: 'bid'; bid: number } | { type: 'passed' };
}>({
  name: 'auction',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ bid: 0, seat: 0, passed: false }),
  next: ({ bid, seat, passed }) =>
    passed
      ? { kind: 'over', winners: [1 - seat] }
      : { kind: 'choice', seat, legal: ['pass'], forms: [{ bid: range(bid + 1, 1_000_000) }] },
  decide: (_state, decision, { emit }) => emit(decision === 'pass' ? { type: 'passed' } : { type: 'bid', ...decision }),
  evolve: {
    bid(draft, { bid }) {
      draft.bid = bid;
      draft.seat = 1 - draft.seat;
    },
    passed(draft) {
      draft.passed = true;
    },
  },
});
