// Small random games, and a plain interpreter for them that shares no code with the engine.
import fc from 'fast-check';

/** What a random game is made from. */
export const recipes = fc.record({
  seats: fc.integer({ min: 1, max: 3 }),
  turns: fc.integer({ min: 1, max: 4 }),
  options: fc.integer({ min: 1, max: 3 }),
  die: fc.integer({ min: 1, max: 2 }),
  dealsEvery: fc.constantFrom(9, 2, 1),
  secrets: fc.boolean(),
  set: fc.constantFrom('size', 'first wins', 'last scores', 'lists the rest'),
  piles: fc.constantFrom('apart', 'one list twice', 'from the setup', 'from the module'),
  bot: fc.constantFrom('random', 'greedy', 'sorts legal', 'sorts its view'),
  asks: fc.constantFrom('nothing', 'nothing', 'a number', 'a number', 'everybody'),
  forbids: fc.constantFrom('nothing', 'one number', 'one number', 'every number'),
  limit: fc.option(fc.integer({ min: 0, max: 14 }), { freq: 2 }),
  neverFirst: fc.option(fc.constantFrom('a', 'b', 'c'), { freq: 2 }),
  fault: fc.constantFrom('none', 'none', 'none', 'throws', 'dead end'),
  faultAt: fc.integer({ min: 1, max: 8 }),
});

export const SETUP = { deck: [1, 2, 3, 4] };

/** The game of a recipe. Each call gives new rules, as a new process would. `banned` is a decision that later rules forbid. */
export function gameOf(recipe, banned) {
  const { seats, turns, options, die, dealsEvery, secrets, set, piles, bot, limit, neverFirst, fault, faultAt } =
    recipe;
  const DECK = [...SETUP.deck];
  const twice = (list) => [list, list];
  const deal = {
    apart: (deck) => [[...deck], [...deck]],
    'one list twice': (deck) => twice([...deck]),
    'from the setup': (deck) => twice(deck),
    'from the module': () => [DECK, [4]],
  }[piles];
  const names = ['a', 'b', 'c'].slice(0, options);
  const forbids = (total, number) => recipe.forbids === 'every number' || number === total % 2;
  const bots = {
    greedy: ({ total }, legal) => legal[total % legal.length],
    'sorts legal': (_view, legal) => legal.sort((one, other) => (one < other ? 1 : -1))[0],
    'sorts its view': ({ hand }, legal) => (hand.push(0), hand.sort((one, other) => one - other), legal[0]),
  };
  return {
    name: 'random',
    version: 1,
    seats: () => Array.from({ length: seats }, (_, seat) => ({ name: `Seat ${seat}` })),
    initial: () => ({ turn: 0, dealt: -1, total: 0, picked: {}, piles: [[], []], hand: [] }),
    next({ turn, dealt, total, picked }) {
      const keys = Object.keys(picked);
      if (turn === turns) {
        const lead = { 'first wins': names.indexOf(keys[0]), size: keys.length }[set] ?? total;
        return { kind: 'over', winners: total % 5 === 0 ? [] : [lead % seats], scores: Array(seats).fill(total) };
      }
      if (turn % dealsEvery === 0 && dealt < turn) return { kind: 'auto' };
      const listed = set === 'lists the rest' ? [...keys, ...names.filter((name) => !picked[name])] : names;
      const legal = fault === 'dead end' && total === faultAt ? [] : listed.filter((name) => name !== banned);
      return { kind: 'choice', seat: turn % seats, legal };
    },
    ...(recipe.forbids !== 'nothing' && { whyNot: ({ total }, number) => (forbids(total, number) ? 'no' : undefined) }),
    advance(_state, { emit, draw }) {
      emit({ type: 'dealt', bonus: draw(1, die) - 1 });
    },
    *decide(state, name, { seat, emit, draw, ask, askAll }) {
      if (fault === 'throws' && state.total === faultAt) throw new Error('planted');
      const pile = state.turn % 2;
      const last = set === 'last scores' ? names.indexOf(Object.keys(state.picked).at(-1)) + 1 : 0;
      const luck = name === 'c' ? draw(1, die) : 0;
      emit({ type: 'took', seat, name, pile, card: (state.piles[pile].at(-1) ?? 0) + last + luck });
      if (name !== 'b' || state.turn > 2 || recipe.asks === 'nothing') return;
      const answers =
        recipe.asks === 'a number'
          ? [
              yield* ask({
                seat: (seat + 1) % seats,
                legal: recipe.forbids === 'every number' && state.total % 2 ? [] : [2],
                forms: [{ $blank: 'range', min: 0, max: 1 }],
              }),
            ]
          : yield* askAll(
              Array.from({ length: seats }, (_, other) => ({ seat: other, legal: other < 2 ? [0, 1] : [1] })),
            );
      if (
        recipe.asks === 'a number' &&
        recipe.forbids !== 'nothing' &&
        answers[0] < 2 &&
        forbids(state.total, answers[0])
      )
        recipe.onForbidden?.();
      emit({ type: 'answered', bonus: answers[0] + 2 * (answers[1] ?? 0) + draw(1, die) - 1 });
    },
    evolve: {
      dealt(draft, { bonus }, { deck }) {
        Object.assign(draft, { piles: deal(deck), dealt: draft.turn, total: draft.total + bonus });
      },
      answered(draft, { bonus }) {
        draft.total += bonus;
      },
      took(draft, { name, pile, card }) {
        draft.piles[pile].pop();
        draft.picked[name] = true;
        Object.assign(draft, { turn: draft.turn + 1, total: draft.total + card, hand: [card % 2] });
      },
    },
    bots: bot in bots ? { default: bots[bot] } : {},
    invariants: {
      low: ({ total }) => limit === null || total <= limit,
      order: ({ picked, turn }) =>
        turn < turns || Object.keys(picked).length < 2 || Object.keys(picked)[0] !== neverFirst,
    },
    ...(secrets && {
      view: ({ total, hand }, seat) => ({ total, hand: seat === 0 ? hand : [] }),
      redact: (event, seat) => (event.type === 'took' && event.seat !== seat ? null : event),
    }),
  };
}

const clone = (value) => JSON.parse(JSON.stringify(value));

/** What may happen at a position, with each form written out, but for the fills that `whyNot` forbids. */
function nextAt(game, { state, asked }, whyNot) {
  if (!asked) return game.next(state);
  const fills = asked.forms ? [0, 1].filter((number) => !whyNot?.(state, number)) : [];
  return { kind: 'choice', ...asked, legal: [...asked.legal, ...fills] };
}

/** One step, with no engine: the position after it, and its events. It throws if the rule does. */
function stepOf(game, at, decided, drawNew) {
  // A rule that waits is run again from where it began.
  const { from = at.state, inputs: earlier = [], told = 0 } = at.asked ? at : {};
  const inputs = [...earlier, decided];
  const [state, next, events] = [clone(from), game.next(from), []];
  let used = 1;
  const emit = (event) => (events.push(event), game.evolve[event.type](state, event, SETUP), state);
  const draw = () => inputs[used++] ?? inputs[inputs.push(drawNew()) - 1];
  function* ask(choice) {
    return used < inputs.length ? inputs[used++] : yield choice;
  }
  function* askAll(choices) {
    const answers = [];
    for (const choice of choices) answers.push(yield* ask(choice));
    return answers;
  }
  const asked =
    next.kind === 'auto'
      ? game.advance(state, { emit, draw })
      : game.decide(state, inputs[0], { seat: next.seat, emit, draw, ask, askAll }).next().value;
  return { state: clone(state), events: events.slice(told), asked, from, inputs, told: events.length };
}

/** Every game, by plain recursion: the paths by depth, the games by their winners, and the shortest game to each broken law. */
export function bruteForce(game, die) {
  const found = { pathsByDepth: [], outcomes: {}, broken: {} };
  const breaks = (law, depth) => (found.broken[law] = Math.min(depth, found.broken[law] ?? Infinity));
  (function visit(at, depth) {
    const [{ state }, next] = [at, nextAt(game, at, game.whyNot)];
    if (nextAt(game, at).legal?.length === 0) return breaks('No dead end', depth);
    const law = Object.keys(game.invariants).find((name) => !game.invariants[name](state));
    if (law) return breaks(law, depth);
    if (next.legal?.length === 0) return breaks('No dead end', depth);
    found.pathsByDepth[depth] = (found.pathsByDepth[depth] ?? 0) + 1;
    if (next.kind === 'over') return (found.outcomes[next.winners] = (found.outcomes[next.winners] ?? 0) + 1);
    for (const decision of next.legal ?? [undefined]) {
      // A step of these games draws once at most.
      for (let value = 1, drew = true; drew && value <= die; value++) {
        drew = false;
        let after;
        try {
          after = stepOf(game, at, decision, () => ((drew = true), value));
        } catch {
          breaks('No rule throws', depth + 1);
        }
        if (after) visit(after, depth + 1);
      }
    }
    return undefined;
  })({ state: game.initial() }, 0);
  return found;
}

/** A scripted record's event log under these rules, and whether it could be followed to its end. */
export function followByHand(game, text) {
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const draws = lines.flatMap((line) => line.draws ?? []);
  const decisions = lines.filter((line) => 'decision' in line);
  const { through: end = lines.at(-1).failed.step, outcome } = lines.at(-1);
  const log = [];
  for (let at = { state: game.initial() }; ;) {
    const next = nextAt(game, at);
    if (next.kind === 'choice' && next.legal.length === 0) return { log, followed: false };
    if (next.kind === 'over' || (!outcome && log.length >= end)) return { log, followed: decisions.length === 0 };
    if (next.kind === 'choice' && decisions.length === 0) return { log, followed: !outcome };
    const { decision } = next.kind === 'choice' ? decisions.shift() : {};
    if (next.kind === 'choice' && !next.legal.includes(decision)) return { log, followed: false };
    const drawn = [];
    try {
      at = stepOf(game, at, decision, () => drawn[drawn.push(draws.shift()) - 1]);
      log.push({ decision, drawn, events: at.events, winners: nextAt(game, at).winners });
    } catch {
      return { log, followed: false };
    }
  }
}

/** What a long game is made from. From the turn `late` on, one step in `among` does something that a fast runner could get wrong. */
export const longRecipes = fc.record({
  late: fc.integer({ min: 0, max: 30 }),
  among: fc.constantFrom(1, 5, 60),
  shares: fc.constantFrom('nothing', 'an army', 'a list in an army', 'the setup', 'its event'),
  bot: fc.constantFrom('random', 'reads its view', 'keeps its view'),
  fault: fc.constantFrom(
    'none',
    'none',
    'changes the setup',
    'bot changes its view',
    'bot changes a decision',
    'next changes the state',
  ),
  asks: fc.boolean(),
  secrets: fc.boolean(),
});

export const LONG_SETUP = { army: { size: 3, flags: [1] } };

/** Two armies grow for 36 turns. Each call gives new rules, whose bots remember nothing. */
export function longGameOf({ late, among, shares, bot, fault, asks, secrets }) {
  const isOdd = ({ turn, luck }) => turn >= late && luck === 1;
  const breaks = (kind, state) => fault === kind && isOdd(state);
  const share = {
    nothing() {},
    'an army': ({ armies }, { seat }) => (armies[seat] = armies[1 - seat]),
    'a list in an army': ({ armies }, { seat }) => (armies[seat].flags = armies[1 - seat].flags),
    'the setup': ({ armies }, { seat }, { army }) => (armies[seat] = army),
    'its event': (draft, { army }) => (draft.armies = [army, army]),
  }[shares];
  const strength = ({ size, flags }) => size + flags.length;
  const orders = () => [{ by: 1 }, { by: 2 }];
  let kept;
  function decide(view, legal) {
    if (breaks('bot changes its view', view)) view.armies[0].size++;
    if (breaks('bot changes a decision', view)) legal[0].by++;
    const before = bot === 'keeps its view' && view.turn > 0 ? kept : LONG_SETUP;
    kept = view;
    return legal[(strength(view.armies[0]) + strength(before.armies?.[1] ?? before.army)) % 2];
  }
  return {
    name: 'long',
    version: 1,
    seats: () => [{ name: 'Ann' }, { name: 'Bob' }],
    initial: () => ({ turn: 0, luck: 1, armies: [0, 1].map((size) => ({ size, flags: [] })) }),
    next(state) {
      if (breaks('next changes the state', state)) state.armies.reverse();
      const scores = state.armies.map(strength);
      if (state.turn < 36) return { kind: 'choice', seat: state.turn % 2, legal: orders() };
      return { kind: 'over', winners: [Number(scores[1] > scores[0])], scores };
    },
    *decide(state, { by }, { seat, setup, emit, draw, ask }) {
      if (breaks('changes the setup', state)) setup.army.size++;
      const odd = isOdd(state);
      emit({ type: 'grew', seat, by: by + draw(1, 3), luck: draw(1, among) });
      if (asks && by === 2) emit({ type: 'helped', seat, ...(yield* ask({ seat: 1 - seat, legal: orders() })) });
      if (odd) emit({ type: 'copied', seat, army: { size: by, flags: [] } });
    },
    evolve: {
      grew(draft, { seat, by, luck }) {
        draft.armies[seat].size += by;
        draft.armies[seat].flags.push(by);
        Object.assign(draft, { turn: draft.turn + 1, luck });
      },
      helped: (draft, { seat, by }) => void (draft.armies[seat].size += by),
      copied: (...given) => void share(...given),
    },
    bots: bot === 'random' ? {} : { default: decide },
    ...(secrets && { view: (state) => ({ ...state }), redact: (event) => event }),
  };
}

const offers = fc.record({
  legal: fc.constantFrom(['a', 'b'], ['a', 'b'], ['a']),
  topic: fc.constantFrom(undefined, null, { lot: 1 }, { lot: 1 }, { lot: 1 }, { lot: 1 }, { lot: 1 }, { lot: 1 }),
  most: fc.constantFrom(2, 2, 1, -1),
});

/** What a game of three seats that all move at once is made from: what each may do in each round, of which there is one for each step. */
export const marketRecipes = fc.array(
  fc.record({
    automatic: fc.nat(11).map((roll) => roll === 5),
    forbidden: fc.constantFrom(9, 9, 1, 2),
    bySeat: fc.tuple(offers, offers, offers),
    extra: fc.option(fc.record({ seat: fc.nat(2), offer: offers }), { freq: 2 }),
  }),
  { minLength: 3, maxLength: 8 },
);

/** The game of such a recipe. It never ends, and any decision may be undone. */
export function marketOf(rounds) {
  const choiceOf = ({ legal, topic, most }, seat) => ({
    seat,
    legal,
    topic,
    forms: [{ $blank: 'range', min: 0, max: most }],
  });
  const roundOf = ({ round }) => rounds[round % rounds.length];
  return {
    name: 'market',
    version: 1,
    seats: () => ['Ann', 'Bob', 'Cyd'].map((name) => ({ name })),
    initial: () => ({ round: 0 }),
    next(state) {
      const { automatic, bySeat, extra } = roundOf(state);
      if (automatic && state.round % rounds.length > 0) return { kind: 'auto' };
      return {
        kind: 'together',
        choices: bySeat.map(choiceOf),
        optional: extra ? [choiceOf(extra.offer, extra.seat)] : [],
      };
    },
    whyNot: (view, number) => (number === roundOf(view).forbidden ? 'not that number' : undefined),
    advance: (_state, { emit }) => void emit({ type: 'passed' }),
    decide: (_state, _decision, { emit }) => void emit({ type: 'passed' }),
    evolve: { passed: (draft) => void Object.assign(draft, { round: draft.round + 1 }) },
  };
}
