import { defineGame } from 'turnlog';

export interface TicTacToe {
  setup: object;
  /** For each square, the seat that has marked it. */
  state: { board: (number | null)[]; current: number; winner: number | null };
  decision: number;
  event: { type: 'marked'; seat: number; square: number } | { type: 'won'; seat: number };
}

const MARKS = ['X', 'O'];
const SQUARES = [0, 1, 2, 3, 4, 5, 6, 7, 8];

// prettier-ignore
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/** Tic-tac-toe. People type a square as 1 to 9, and records hold it as 0 to 8. */
export default defineGame<TicTacToe>({
  name: 'tic-tac-toe',
  version: 1,
  inPlace: true,
  seats: () => MARKS.map((name) => ({ name })),
  initial: () => ({ board: SQUARES.map(() => null), current: 0, winner: null }),

  next({ board, current, winner }) {
    if (winner !== null) return { kind: 'over', winners: [winner] };
    const legal = SQUARES.filter((square) => board[square] === null);
    return legal.length > 0 ? { kind: 'choice', seat: current, legal } : { kind: 'over', winners: [] };
  },

  decide(_state, square, { seat, emit }) {
    const { board } = emit({ type: 'marked', seat, square });
    if (LINES.some((line) => line.every((other) => board[other] === seat))) emit({ type: 'won', seat });
  },

  evolve: {
    marked(draft, { seat, square }) {
      draft.board[square] = seat;
      draft.current = 1 - seat;
    },
    won(draft, { seat }) {
      draft.winner = seat;
    },
  },

  label: (square) => String(square + 1),
  describe: (event) =>
    `${MARKS[event.seat]} ${event.type === 'won' ? 'has three in a row' : `marks ${event.square + 1}`}.`,
  render: ({ board }) =>
    board
      .map((seat, square) => `${MARKS[seat ?? -1] ?? square + 1}${square % 3 < 2 ? ' ' : '\n'}`)
      .join('')
      .trim(),

  picture: ({ board }, { h }) =>
    h(
      'svg',
      { viewBox: '0 0 30 30', 'font-size': 7, 'text-anchor': 'middle' },
      board.map((seat, square) =>
        h(
          'g',
          { decision: square, transform: `translate(${(square % 3) * 10} ${Math.floor(square / 3) * 10})` },
          h('rect', { x: 0.3, y: 0.3, width: 9.4, height: 9.4, rx: 1, opacity: 0.12 }),
          h('text', { x: 5, y: 7.5 }, MARKS[seat ?? -1]),
        ),
      ),
    ),

  invariants: {
    'X has as many marks as O, or one more when O is to move': ({ board, current }) =>
      board.filter((seat) => seat === 0).length - board.filter((seat) => seat === 1).length === current,
  },
});
