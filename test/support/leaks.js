// Games that give a secret away by something other than the values of a view. The tests and the benchmarks both use these.
import { shuffle } from 'turnlog';

const twoSeats = { version: 1, seats: () => [{ name: 'Ann' }, { name: 'Bob' }] };
const turnOf = (turn, turns, legal) =>
  turn === turns ? { kind: 'over', winners: [] } : { kind: 'choice', seat: turn % 2, legal };

/** A workshop lets its owner lay down a tool. Unless it `alwaysAsks`, a hand with no tool is not asked. */
export function workshop({ alwaysAsks = false, endsFirst = false } = {}) {
  return {
    ...twoSeats,
    name: 'workshop',
    initial: () => ({ hands: [], turn: 0 }),
    next: ({ hands, turn }) => (hands.length === 0 ? { kind: 'auto' } : turnOf(turn, 6, ['workshop', 'pass'])),
    advance(_state, { emit, draw }) {
      for (const seat of [0, 1])
        emit({ type: 'dealt', seat, cards: [0, 1, 2].map(() => (draw(1, 4) === 1 ? 'tool' : 'coin')) });
    },
    *decide({ hands }, did, { seat, ask, emit }) {
      const legal = hands[seat].includes('tool') ? ['tool', 'none'] : ['none'];
      const asks = did === 'workshop' && (alwaysAsks || legal.length > 1);
      if (endsFirst) emit({ type: 'ended', did });
      if (asks && (yield* ask({ seat, legal })) === 'tool') emit({ type: 'laid', seat });
      if (!endsFirst) emit({ type: 'ended', did });
    },
    evolve: {
      dealt: ({ hands }, { cards }) => void hands.push(cards),
      laid: ({ hands }, { seat }) => void hands[seat].splice(hands[seat].indexOf('tool'), 1),
      ended: (draft) => void (draft.turn += 1),
    },
    view: ({ hands, turn }, seat) => ({ turn, hand: hands[seat] ?? [], sizes: hands.map(({ length }) => length) }),
    redact: (event, seat) => (event.type === 'dealt' && event.seat !== seat ? { ...event, cards: [] } : event),
    secrets: { hidden: (_state, seat) => [0, 1].flatMap((other) => (other === seat ? [] : `hands.${other}.*`)) },
  };
}

/** The view counts the cards that are left. Unless they are `sorted`, its keys are in the order of the deck. */
export function counts({ sorted = false } = {}) {
  return {
    ...twoSeats,
    name: 'counts',
    initial: () => ({ deck: [], turn: 0 }),
    next: ({ deck, turn }) => (deck.length === 0 ? { kind: 'auto' } : turnOf(turn, 4, ['flip'])),
    advance(_state, { emit, draw }) {
      emit({ type: 'shuffled', deck: shuffle(['guard', 'guard', 'priest', 'baron', 'prince', 'king', 'queen'], draw) });
    },
    decide: ({ deck }, _flip, { emit }) => void emit({ type: 'flipped', card: deck[0] }),
    evolve: {
      shuffled: (draft, { deck }) => void (draft.deck = deck),
      flipped(draft) {
        draft.deck.shift();
        draft.turn++;
      },
    },
    view({ deck, turn }) {
      const left = {};
      for (const card of sorted ? deck.toSorted((a, b) => a.localeCompare(b)) : deck)
        left[card] = (left[card] ?? 0) + 1;
      return { turn, left };
    },
    redact: (event) => (event.type === 'shuffled' ? null : event),
    secrets: { hidden: () => ['deck.*'], reveals: ({ type }) => type === 'flipped' },
  };
}

/** One room has an alarm that nobody hears. If entering is `undoable` and ringing is not, `canUndo` tells where it is. */
export function alarm({ undoable = ['entered'] } = {}) {
  return {
    ...twoSeats,
    name: 'alarm',
    initial: () => ({ alarm: -1, rung: [0, 0], turn: 0 }),
    next: (state) => (state.alarm < 0 ? { kind: 'auto' } : turnOf(state.turn, 6, [0, 1, 2, 3, 4, 5])),
    advance: (_state, { emit, draw }) => void emit({ type: 'hid', room: draw(0, 5) }),
    decide(state, room, { seat, emit }) {
      emit({ type: 'entered', seat, room });
      if (room === state.alarm) emit({ type: 'rang', seat });
    },
    evolve: {
      hid: (draft, { room }) => void (draft.alarm = room),
      entered: (draft) => void (draft.turn += 1),
      rang: ({ rung }, { seat }) => void (rung[seat] += 1),
    },
    view: ({ turn }) => ({ turn }),
    redact: (event) => (event.type === 'entered' ? event : null),
    undoable,
    secrets: { hidden: () => ['alarm', 'rung.*'], reveals: ({ type }) => type === 'entered' },
  };
}

/** The deck-builder, in which the siren alone asks only the seats that hold a beacon. */
export function withTellingSiren(deckBuilder) {
  function* askThoseWhoCan(choices, { askAll }) {
    const asked = choices.filter(({ legal }) => legal.length > 1);
    const answers = yield* askAll(asked);
    return choices.map((choice) => answers[asked.indexOf(choice)] ?? 'nothing');
  }
  return {
    ...deckBuilder,
    decide(state, decision, table) {
      const askAll = (choices) => askThoseWhoCan(choices, table);
      return deckBuilder.decide(state, decision, decision.play === 'siren' ? { ...table, askAll } : table);
    },
  };
}
