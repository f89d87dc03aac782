// The rules that the records in this folder were played under. Like the records, they never change.
import { defineGame } from 'turnlog';

const first = defineGame({
  name: 'climb',
  version: 1,
  seats: () => [{ name: 'Ann' }],
  initial: () => ({ height: 0 }),
  next: ({ height }) =>
    height >= 12
      ? { kind: 'over', winners: [0], scores: [height] }
      : { kind: 'choice', seat: 0, legal: [{ die: 4 }, { die: 6 }] },
  decide: (_state, { die }, { emit, draw }) => emit({ type: 'climbed', by: draw(1, die) }),
  evolve: { climbed: (draft, { by }) => (draft.height += by) },
});

export default defineGame({
  ...first,
  version: 2,
  previous: [first],
  decide: (_state, { die }, { emit, draw }) => emit({ type: 'climbed', by: draw(1, die) + 1 }),
  invariants: { 'nobody stands at 7': ({ height }) => height !== 7 },
});
