// Connect Four, written as a user would write it: a game with a board of middling size.
const [COLUMNS, ROWS] = [[0, 1, 2, 3, 4, 5, 6], 6];
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

function run(board, seat, x, y, dx, dy) {
  let length = 0;
  while (board[(x += dx)]?.[(y += dy)] === seat) length++;
  return length;
}

export default {
  name: 'connect-four',
  version: 1,
  inPlace: true,
  seats: () => [{ name: 'Red' }, { name: 'Yellow' }],
  initial: () => ({ board: COLUMNS.map(() => []), current: 0, winner: null }),
  next({ board, current, winner }) {
    if (winner !== null) return { kind: 'over', winners: [winner] };
    const legal = COLUMNS.filter((column) => board[column].length < ROWS);
    return legal.length > 0 ? { kind: 'choice', seat: current, legal } : { kind: 'over', winners: [] };
  },
  decide(_state, column, { seat, emit }) {
    const { board } = emit({ type: 'dropped', seat, column });
    const row = board[column].length - 1;
    const wins = ([dx, dy]) => run(board, seat, column, row, dx, dy) + run(board, seat, column, row, -dx, -dy) >= 3;
    if (DIRECTIONS.some(wins)) emit({ type: 'won', seat });
  },
  evolve: {
    dropped(draft, { seat, column }) {
      draft.board[column].push(seat);
      draft.current = 1 - seat;
    },
    won(draft, { seat }) {
      draft.winner = seat;
    },
  },
};
