import { check, range, verify } from 'turnlog';
import { expect, test } from 'vitest';
import { counter } from '../../support/games.js';

/** A stock is spent item by item. A card can be played once, at every hundredth item, and asks for a number. */
function stockGame(stored, left) {
  return counter({
    initial: () => ({ stock: stored(300), named: [] }),
    next: ({ stock, named }) =>
      left(stock) === 0 || named.length > 0
        ? { kind: 'over', winners: [0] }
        : { kind: 'choice', seat: 0, legal: left(stock) % 100 === 1 ? ['spend', 'card'] : ['spend'] },
    *decide(_state, type, { ask, emit }) {
      emit({ type, number: type === 'card' ? yield* ask({ seat: 0, forms: [range(1, 40)] }) : 0 });
    },
    evolve: {
      spend: (draft) => void (draft.stock = stored(left(draft.stock) - 1)),
      card: (draft, { number }) => void draft.named.push(number),
    },
    bots: { default: (_view, [first = 1]) => first },
    invariants: { sound: ({ stock, named }) => left(stock) !== 1 || named[0] !== 17 },
  });
}

const asNumber = [(count) => count, (count) => count];
const asList = [(count) => Array(count).fill('item'), (items) => items.length];

test.each([
  ['a number', asNumber],
  ['a list', asList],
])('each answer of a rare card is tried at the last item of %s', (_name, storage) => {
  const game = stockGame(...storage);
  for (const seed of ['0', '1']) {
    const { failures } = check(game, { seed, runs: 2, maxSteps: 310, bail: true });
    expect(failures).toMatchObject([{ law: 'sound', steps: 301 }]);
    expect(verify(game, failures[0].record)).toMatchObject({ status: 'failed', law: 'sound' });
  }
});

test('no such try makes a game longer than maxSteps', () => {
  const game = stockGame(...asNumber);
  expect(check(game, { runs: 2, maxSteps: 300 }).ok).toBe(true);
});
