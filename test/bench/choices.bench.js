// What `ask` and forms cost. Plain figures, with no floor.
//
// The rules of these games do almost nothing, so the cost shows in full. The two sides of a ratio take turns, and the
// median of the rounds' ratios counts. In the last rows the answers themselves are ten times as long.
import assert from 'node:assert/strict';
import { askBot, begin, check, play, range, simulate, some, unwrap } from 'turnlog';
import { figure, race, show } from './measure.js';

const ROUNDS = 50;
const KINDS = [0, 1, 2, 3];

/** Each turn, a seat gives up one good, takes another, and says how many of it. */
const trading = {
  name: 'trading',
  version: 1,
  seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
  initial: () => ({
    turn: 0,
    goods: [
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ],
    pending: null,
    kind: 0,
  }),
};
const over = ({ goods }) => ({ kind: 'over', winners: [Number(goods[1][0] > goods[0][0])] });
const others = (kind) => KINDS.filter((other) => other !== kind);

const withAsk = {
  ...trading,
  next: (state) => (state.turn === ROUNDS ? over(state) : { kind: 'choice', seat: state.turn % 2, legal: KINDS }),
  *decide(_state, given, { seat, emit, ask }) {
    emit({ type: 'gave', seat, kind: given });
    const kind = yield* ask({ seat, legal: others(given) });
    emit({ type: 'took', seat, kind, amount: yield* ask({ seat, legal: KINDS }) });
  },
  evolve: {
    gave: ({ goods }, { seat, kind }) => {
      goods[seat][kind]--;
    },
    took: (draft, { seat, kind, amount }) => {
      draft.goods[seat][kind] += amount;
      draft.turn++;
    },
  },
};

const withNext = {
  ...trading,
  next(state) {
    if (state.turn === ROUNDS) return over(state);
    return { kind: 'choice', seat: state.turn % 2, legal: state.pending === 'kind' ? others(state.kind) : KINDS };
  },
  decide({ pending, kind }, decision, { seat, emit }) {
    if (pending === null) emit({ type: 'gave', seat, kind: decision });
    else if (pending === 'kind') emit({ type: 'named', kind: decision });
    else emit({ type: 'took', seat, kind, amount: decision });
  },
  evolve: {
    gave: (draft, { seat, kind }) => {
      draft.goods[seat][kind]--;
      draft.pending = 'kind';
      draft.kind = kind;
    },
    named: (draft, { kind }) => {
      draft.pending = 'amount';
      draft.kind = kind;
    },
    took: (draft, { seat, kind, amount }) => {
      draft.goods[seat][kind] += amount;
      draft.turn++;
      draft.pending = null;
    },
  },
};

const games = 5000;
assert.deepEqual(simulate(withAsk, { games }), simulate(withNext, { games }));
const [next, ask] = race(
  [withNext, withAsk].map((game) => () => simulate(game, { games })),
  11,
);
const rates = [ask, next].map((ms) => figure((games / ms) * 1000)).join(' against ');
show('simulate, a game written with ask against the same with next', next / ask, '×', {}, `${rates} games a second`);

const filling = (form) => ({
  ...trading,
  next: (state) => (state.turn === ROUNDS ? over(state) : { kind: 'choice', seat: 0, forms: [form] }),
  decide: (_state, _answer, { emit }) => void emit({ type: 'filled' }),
  evolve: { filled: (draft) => (draft.turn += 1) },
});
const cards = (length) => Array.from({ length }, (_, card) => `card ${card}`);

const TOOLS = {
  play(game) {
    for (let seed = 0; seed < 20; seed++) {
      let { recording } = unwrap(begin(game, { seed: String(seed) }));
      while (recording.match.next.kind !== 'over') ({ recording } = unwrap(play(recording, askBot(recording))));
    }
  },
  check: (game) => assert(check(game, { runs: 10 }).ok),
  simulate: (game) => assert.equal(simulate(game, { games: 200 }).failed, 0),
};
const SIZES = {
  'a range of 10⁹ against one of 10': [range(0, 10), range(0, 10 ** 9)],
  '3 of 60 cards against 3 of 6': [some(cards(6), 3), some(cards(60), 3)],
  'any of 60 cards against any of 6': [some(cards(6), 0, 6), some(cards(60), 0, 60)],
};
for (const [what, forms] of Object.entries(SIZES))
  for (const [tool, work] of Object.entries(TOOLS)) {
    const [few, many] = race(
      forms.map(filling).map((game) => () => work(game)),
      3,
    );
    show(`the time of ${tool}, ${what}`, many / few, '×');
  }
