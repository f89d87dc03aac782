import fc from 'fast-check';
import { range } from '../../packages/core/src/index.ts';

/** What a game with optional moves is made from. */
export const markets = fc.record({
  race: fc.boolean(),
  haggles: fc.boolean(),
  settles: fc.boolean(),
  picky: fc.boolean(),
  eagerness: fc.integer({ min: 1, max: 4 }),
  bot: fc.constantFrom('fair', 'fair', 'fair', 'cheats'),
});

/** Three seats work for 9 turns, and may bid or wave in between. The scores tell any two orders of moves apart. */
export function marketOf({ race, haggles, settles, picky, eagerness = 4, bot } = {}) {
  const work = (seat) => ({ seat, legal: ['work', 'rest'] });
  return {
    name: 'market',
    version: 1,
    seats: () => ['Ann', 'Bob', 'Cyd'].map((name) => ({ name })),
    initial: () => ({ turn: 0, mix: 0, due: false }),
    next({ turn, mix, due }) {
      if (turn === 9) return { kind: 'over', winners: [mix % 3], scores: [mix, 0, 0] };
      if (due) return { kind: 'auto' };
      const optional = [
        ...[0, 1, 2].filter((seat) => seat !== mix % 4).map((seat) => ({ seat, forms: [{ bid: range(1, 3) }] })),
        { seat: 1, legal: ['wave'] },
      ];
      return race
        ? { kind: 'together', choices: [work(turn % 3), work((turn + 1) % 3)], optional }
        : { kind: 'choice', ...work(turn % 3), optional };
    },
    ...(picky && { whyNot: ({ mix }, { bid }) => (mix % 5 === 0 || bid === 2 ? 'not now' : undefined) }),
    *decide(_state, decision, { seat, emit, ask }) {
      if (decision === 'work' || decision === 'rest') return emit({ type: 'worked', by: seat + decision.length });
      const reply = haggles ? yield* ask({ seat: (seat + 1) % 3, legal: [0, 1] }) : 0;
      return emit({ type: 'bid', by: seat * 10 + (decision.bid ?? 4) + reply * 5 });
    },
    advance: (_state, { emit }) => void emit({ type: 'settled' }),
    evolve: {
      worked: (draft, { by }) => void Object.assign(draft, { turn: draft.turn + 1, mix: (draft.mix * 31 + by) % 1e9 }),
      bid: (draft, { by }) => void Object.assign(draft, { due: Boolean(settles), mix: (draft.mix * 37 + by) % 1e9 }),
      settled: (draft) => void (draft.due = false),
    },
    bots: {
      default: {
        decide: (_view, _legal, { sample }) => sample(),
        outOfTurn({ mix }, _legal, { draw, sample }) {
          if (bot === 'cheats' && mix % 23 === 1) return { bid: 9 };
          return draw(1, 4) <= eagerness ? sample() : undefined;
        },
      },
    },
  };
}
