// Two players fill a board of 4 × 4 squares, which has millions of positions.
export default {
  name: 'four-by-four',
  version: 1,
  seats: () => [{ name: 'X' }, { name: 'O' }],
  initial: () => ({ board: Array.from({ length: 4 }, () => Array(4).fill(null)), current: 0 }),
  next({ board, current }) {
    const legal = board.flat().flatMap((mark, square) => (mark === null ? square : []));
    return legal.length > 0 ? { kind: 'choice', seat: current, legal } : { kind: 'over', winners: [] };
  },
  decide: (_state, square, { emit }) => emit({ type: 'marked', square }),
  evolve: {
    marked(draft, { square }) {
      draft.board[square >> 2][square & 3] = draft.current;
      draft.current = 1 - draft.current;
    },
  },
};
