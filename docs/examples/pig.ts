import { defineGame } from 'turnlog';
import * as z from 'zod';

const schema = z.object({
  names: z.array(z.string()).min(2).default(['Ann', 'Bob']),
  goal: z.int().min(1).default(100),
});

export interface Pig {
  setup: z.output<typeof schema>;
  state: { scores: number[]; current: number; pot: number };
  decision: 'roll' | 'hold';
  event:
    | { type: 'rolled'; seat: number; value: number }
    | { type: 'busted'; seat: number }
    | { type: 'held'; seat: number; points: number };
}

function passTheDie(draft: Pig['state']): void {
  draft.pot = 0;
  draft.current = (draft.current + 1) % draft.scores.length;
}

/** Pig: roll as often as you dare. Holding banks the pot, and a 1 loses it. */
export default defineGame<Pig>({
  name: 'pig',
  version: 1,
  inPlace: true,
  setup: schema,
  seats: ({ names }) => names.map((name, seat) => (seat === 0 ? { name } : { name, bot: 'default' })),
  initial: ({ names }) => ({ scores: names.map(() => 0), current: 0, pot: 0 }),

  next({ scores, current }, { goal }) {
    const winner = scores.findIndex((score) => score >= goal);
    if (winner >= 0) return { kind: 'over', winners: [winner], scores };
    return { kind: 'choice', seat: current, legal: ['roll', 'hold'] };
  },

  decide(state, decision, { seat, emit, draw }) {
    if (decision === 'hold') {
      emit({ type: 'held', seat, points: state.pot });
      return;
    }
    const value = draw(1, 6);
    emit({ type: 'rolled', seat, value });
    if (value === 1) emit({ type: 'busted', seat });
  },

  evolve: {
    rolled(draft, { value }) {
      draft.pot += value;
    },
    busted: passTheDie,
    held(draft, { seat, points }) {
      draft.scores[seat]! += points;
      passTheDie(draft);
    },
  },

  bots: {
    /** Holds at 20, or at the goal. */
    default: ({ scores, pot }, _legal, { seat, setup }) =>
      pot >= 20 || scores[seat]! + pot >= setup.goal ? 'hold' : 'roll',
  },

  describe(event, { names }) {
    const name = names[event.seat];
    if (event.type === 'rolled') return `${name} rolls ${event.value}.`;
    return event.type === 'held' ? `${name} banks ${event.points}.` : `${name} loses the pot.`;
  },

  render: ({ scores, pot }, { names, goal }) =>
    `${names.map((name, seat) => `${name} ${scores[seat]}`).join(', ')}, of ${goal}. The pot holds ${pot}.`,

  invariants: { 'scores are never negative': ({ scores }) => scores.every((score) => score >= 0) },

  properties: {
    'a 1 ends the turn and loses the pot': ({ before, draws, after }) =>
      draws[0]?.value !== 1 || (after.current !== before.current && after.pot === 0),
  },

  setups: (fc) => fc.record({ goal: fc.integer({ min: 1, max: 100 }) }),
});
