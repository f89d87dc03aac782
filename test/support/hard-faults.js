// Faults that random play alone does not find: leaks, and faults that lie deep. The tests and the benchmarks both use these.

/** Each way in which `cardGame` can give a secret away. */
export const LEAKS = [
  'a hidden card in the view',
  'a number in the view that depends on one',
  'an event told in full',
  'the last card of the deck told in full',
  'an event told to an onlooker',
  'an id that gives away the card',
  "a legal list that depends on another's hand",
  'asking only the seats that hold a reaction',
  'an undo that lets a player peek',
];

const CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const SHIELD = 7;

/** Three seats draw, peek, score a card or attack. With no `leak` it keeps its secrets. */
export function cardGame(leak) {
  const has = (index) => leak === LEAKS[index];
  const others = (seat) => [0, 1, 2].filter((other) => other !== seat);
  return {
    name: 'cards',
    version: 1,
    seats: () => ['Ann', 'Bob', 'Cyd'].map((name) => ({ name })),
    initial: () => ({ turn: -1, deck: [], hands: [[], [], []], scores: [0, 0, 0] }),
    next({ turn, deck, hands, scores }) {
      if (turn < 0) return { kind: 'auto' };
      if (turn === 18) return { kind: 'over', winners: [scores.indexOf(Math.max(...scores))] };
      const seat = turn % 3;
      const mayAttack = !has(6) || !hands[(seat + 1) % 3].includes(SHIELD);
      return {
        kind: 'choice',
        seat,
        legal: ['pass', ...(deck.length > 0 ? ['draw', 'peek'] : []), ...(mayAttack ? ['attack'] : []), ...hands[seat]],
      };
    },
    advance(state, { emit, draw }) {
      const rest = [...CARDS];
      emit({ type: 'shuffled', deck: CARDS.map(() => rest.splice(draw(0, rest.length - 1), 1)[0]) });
      for (const seat of [0, 1, 2]) emit({ type: 'drew', seat, card: state.deck[0] });
      emit({ type: 'passed' });
    },
    *decide(state, decision, { seat, emit, askAll }) {
      if (decision === 'draw' || decision === 'peek')
        emit({ type: decision === 'draw' ? 'drew' : 'peeked', seat, card: state.deck[0] });
      if (typeof decision === 'number') emit({ type: 'scored', seat, card: decision });
      if (decision === 'attack') {
        const choices = others(seat).map((other) => ({
          seat: other,
          legal: state.hands[other].includes(SHIELD) ? ['take it', 'shield'] : ['take it'],
        }));
        const answers = yield* askAll(choices.filter(({ legal }) => !has(7) || legal.length > 1));
        emit({ type: 'attacked', seat, points: 2 - answers.filter((answer) => answer === 'shield').length });
      }
      emit({ type: 'passed' });
    },
    evolve: {
      shuffled: (draft, { deck }) => void (draft.deck = deck),
      drew: ({ deck, hands }, { seat }) => void hands[seat].push(deck.shift()),
      peeked() {},
      scored({ hands, scores }, { seat, card }) {
        hands[seat] = hands[seat].filter((other) => other !== card);
        scores[seat] += card;
      },
      attacked: ({ scores }, { seat, points }) => void (scores[seat] += points),
      passed: (draft) => (draft.turn += 1),
    },
    view: ({ deck, hands, ...open }, seat) => ({
      ...open,
      hand: hands[seat] ?? [],
      sizes: [deck, ...hands].map(({ length }) => length),
      ...(has(0) && { bottom: deck.at(-1) ?? null }),
      ...(has(1) && { high: hands.map((hand) => hand.filter((card) => card > 8).length) }),
    }),
    redact(event, seat, { state }) {
      if (event.type === 'shuffled') return { type: 'shuffled' };
      if (!['drew', 'peeked'].includes(event.type) || event.seat === seat) return event;
      const inFull =
        event.type === 'drew' && (has(2) || (has(3) && state.deck.length === 1) || (has(4) && seat === null));
      return inFull
        ? event
        : { type: event.type, seat: event.seat, ...(has(5) && { id: `c${CARDS.indexOf(event.card) * 7}` }) };
    },
    undoable: ['scored', 'passed', ...(has(8) ? ['peeked'] : [])],
    secrets: {
      hidden: (_state, seat) => ['deck.*', ...others(seat).map((other) => `hands.${other}.*`)],
      reveals: (event, seat) => event.type === 'peeked' && event.seat === seat,
    },
  };
}

/** A game of one seat whose rule gives the next state. It ends after `turns` steps, and is at fault once `broken` is set. */
function solitaire({ initial, legal, rule, turns = 400 }) {
  return {
    name: 'deep',
    version: 1,
    seats: () => [{ name: 'Ann' }],
    initial: () => ({ turn: 0, broken: false, ...initial }),
    next: (state) =>
      state.turn === turns ? { kind: 'over', winners: [] } : { kind: 'choice', seat: 0, legal: legal(state) },
    decide: (state, decision, { emit, draw }) => void emit({ type: 'changed', to: rule(state, decision, draw) }),
    evolve: { changed: (draft, { to }) => void Object.assign(draft, to, { turn: draft.turn + 1 }) },
    invariants: { sound: ({ broken }) => !broken },
  };
}

const CODE = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];
const MAZE = [
  '#############',
  '#...#.....#b#',
  '#.#.#.###.#.#',
  '#.#...#...A.#',
  '#.#####.#####',
  '#.#a....#...#',
  '#.#######.#.#',
  '#...B.....#!#',
  '#############',
];
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const COSTS = { copper: 0, silver: 3, gold: 6, smith: 4, well: 2, fair: 5, mill: 4, inn: 3, mirror: 7, forge: 8 };

/** Five kinds of deep fault. Each breaks the invariant `sound`. */
export const DEEP_FAULTS = {
  'a long exact sequence': solitaire({
    initial: { right: 0 },
    legal: () => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    rule: ({ right }, digit) => ({
      right: digit === CODE[right] ? right + 1 : 0,
      broken: right === 9 && digit === CODE[9],
    }),
  }),
  'a maze with keys': solitaire({
    initial: { x: 1, y: 1, keys: '' },
    legal: () => Object.keys(WAYS),
    rule({ x, y, keys }, way) {
      const to = { x: x + WAYS[way][0], y: y + WAYS[way][1] };
      const cell = MAZE[to.y][to.x];
      if (cell === '#' || (/[AB]/.test(cell) && !keys.includes(cell.toLowerCase()))) return {};
      return { ...to, keys: /[ab]/.test(cell) && !keys.includes(cell) ? keys + cell : keys, broken: cell === '!' };
    },
  }),
  'a lucky streak': solitaire({
    initial: { streak: 0 },
    legal: () => ['roll', 'rest'],
    rule(state, decision, draw) {
      const streak = decision === 'roll' && draw(1, 6) === 4 ? state.streak + 1 : 0;
      return { streak, broken: streak === 10 };
    },
  }),
  'a rare pair of cards': solitaire({
    turns: 60,
    initial: { deck: Array(10).fill('copper'), hand: [], last: null },
    legal({ hand }) {
      const coins = hand.reduce((sum, card) => sum + ({ copper: 1, silver: 2, gold: 3 }[card] ?? 0), 0);
      const buys = Object.keys(COSTS).filter((card) => COSTS[card] <= coins);
      return [
        'end',
        ...buys.map((card) => `buy ${card}`),
        ...new Set(hand.filter((card) => COSTS[card] > 6).map((card) => `play ${card}`)),
      ];
    },
    rule({ deck, hand, last }, decision, draw) {
      const [verb, card] = decision.split(' ');
      if (verb === 'play')
        return {
          hand: hand.toSpliced(hand.indexOf(card), 1),
          last: card,
          broken: last === 'mirror' && card === 'forge',
        };
      const owned = card ? [...deck, card] : [...deck];
      const rest = [...owned];
      return { deck: owned, hand: [0, 1, 2, 3, 4].map(() => rest.splice(draw(0, rest.length - 1), 1)[0]), last: null };
    },
  }),
  'a large number reached by saving': solitaire({
    initial: { gold: 0 },
    legal: ({ gold }) => ['save', `spend ${gold % 7}`, `gamble ${gold % 5}`, `give ${gold % 3}`, `feast ${gold % 11}`],
    rule(state, decision, draw) {
      const gold = decision === 'save' && draw(1, 10) !== 5 ? state.gold + 7 : state.gold >> 1;
      return { gold, broken: gold > 1023 };
    },
  }),
};

const eachNumber = (change) => (state) =>
  Object.fromEntries(Object.entries(state).map(([key, value]) => [key, key === 'broken' ? value : change(value)]));
const ifNumber = (change) => eachNumber((value) => (typeof value === 'number' ? change(value) : value));
const unwrapping = (field, change) => eachNumber((value) => (value?.[field] === undefined ? value : change(value)));

/** Ways to store the state of a deep fault's game, each as the functions there and back. The search must not depend on them. */
export const STORAGES = {
  'counted down from 1024': [ifNumber((n) => 1024 - n), ifNumber((n) => 1024 - n)],
  'in fractions': [ifNumber((n) => n / 1024), ifNumber((n) => n * 1024)],
  'in tens and ones': [
    ifNumber((n) => ({ tens: Math.floor(n / 10), ones: n % 10 })),
    unwrapping('tens', ({ tens, ones }) => 10 * tens + ones),
  ],
  'as a list of pairs': [(state) => ({ pairs: Object.entries(state) }), ({ pairs }) => Object.fromEntries(pairs)],
};

/** The same game, with its state stored in another way. Its events tell nothing but the new state. */
export function storedAs([store, read], game) {
  return {
    ...game,
    initial: () => store(game.initial()),
    next: (state) => game.next(read(state)),
    decide(state, decision, { emit, draw }) {
      const now = read(JSON.parse(JSON.stringify(state)));
      game.decide(now, decision, { draw, emit: (event) => game.evolve.changed(now, event) });
      emit({ type: 'changed', to: store(now) });
    },
    evolve: { changed: (draft, { to }) => void Object.assign(draft, to) },
    invariants: { sound: (state) => game.invariants.sound(read(state)) },
  };
}
