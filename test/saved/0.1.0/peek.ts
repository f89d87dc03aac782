// A question shows three hidden cards before any event. Like the records beside them, these rules never change.
import { defineGame, shuffle } from 'turnlog';

const peek = defineGame({
  name: 'peek',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({ deck: [], kept: [] }),
  next({ deck, kept }) {
    if (deck.length === 0) return { kind: 'auto' };
    if (kept.length === 6) return { kind: 'over', winners: [] };
    return { kind: 'choice', seat: kept.length % 2, legal: ['look', 'pass', 'shuffle'] };
  },
  advance: (_state, { emit, draw }) => emit({ type: 'shuffled', deck: shuffle('ABCDEFGHIJ'.split(''), draw) }),
  *decide({ deck }, decision, { seat, emit, ask, draw }) {
    if (decision === 'shuffle') emit({ type: 'shuffled', deck: shuffle(deck, draw) });
    emit({ type: 'kept', card: decision === 'look' ? yield* ask({ seat, legal: deck.slice(0, 3) }) : null });
  },
  evolve: {
    shuffled: (draft, { deck }) => (draft.deck = deck),
    kept(draft, { card }) {
      draft.deck = draft.deck.filter((other) => other !== card);
      draft.kept.push(card);
    },
  },
  view: ({ kept }) => ({ kept }),
  redact: (event) => (event.type === 'shuffled' ? null : event),
  secrets: { hidden: () => ['deck.*'], reveals: (event) => event.type === 'kept' },
});

export default peek;

/** The view gives away the top card. */
export const leaking = defineGame({ ...peek, view: ({ kept, deck }) => ({ kept, top: deck[0] ?? null }) });

/** The second pass throws. */
export const throwing = defineGame({
  ...peek,
  decide(state, decision, context) {
    if (decision === 'pass' && state.kept.includes(null)) throw new Error('one pass only');
    return peek.decide(state, decision, context);
  },
});
