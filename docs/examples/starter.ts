import { defineGame } from 'turnlog';
import * as z from 'zod';

// The setup is what never changes during a game. Give another with --setup FILE.
const schema = z.object({
  names: z.array(z.string()).min(2).default(['Ann', 'Bob']),
  goal: z.int().min(1).default(20),
});

// The types of the game. All of them are plain JSON.
export interface Types {
  setup: z.output<typeof schema>;
  state: { squares: number[]; current: number };
  decision: 'walk' | 'dash';
  event: { type: 'moved'; seat: number; to: number } | { type: 'turnEnded' };
}

/** A race. On your turn, walk 3 squares, or dash as far as a die says. The first to reach the goal wins. */
export default defineGame<Types>({
  name: 'starter',
  // Raise the version when you change a rule that recorded games depend on.
  version: 1,
  setup: schema,
  seats: ({ names }) => names.map((name) => ({ name })),
  initial: ({ names }) => ({ squares: names.map(() => 0), current: 0 }),

  // What may happen now. turnlog refuses every other move.
  next({ squares, current }, { goal }) {
    const winner = squares.indexOf(goal);
    if (winner >= 0) return { kind: 'over', winners: [winner] };
    return { kind: 'choice', seat: current, legal: ['walk', 'dash'] };
  },

  // What a decision does. A rule reads the state, draws chance and emits events.
  decide(state, decision, { seat, setup, emit, draw }) {
    const steps = decision === 'walk' ? 3 : draw(1, 6);
    const to = Math.min(state.squares[seat]! + steps, setup.goal);
    emit({ type: 'moved', seat, to });
    emit({ type: 'turnEnded' });
  },

  // What each event does. The state changes here, and nowhere else.
  evolve: {
    moved(draft, { seat, to }) {
      draft.squares[seat] = to;
    },
    turnEnded(draft) {
      draft.current = (draft.current + 1) % draft.squares.length;
    },
  },

  // How the game is told and shown.
  describe(event, { names }) {
    if (event.type === 'moved') return `${names[event.seat]} goes to ${event.to}.`;
    return '';
  },
  render: ({ squares }, { names, goal }) =>
    squares.map((square, seat) => `${'>'.padStart(square + 1, '.').padEnd(goal + 1)}| ${names[seat]}`).join('\n'),

  // What `turnlog check` tests: what must always hold, and what should be possible.
  invariants: {
    'runners stay on the track': ({ squares }, { goal }) => squares.every((square) => square >= 0 && square <= goal),
  },
  sometimes: {
    'the second seat wins': ({ after }, { goal }) => after.squares[1] === goal,
  },
});
