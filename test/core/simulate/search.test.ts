import fc from 'fast-check';
import { askBot, begin, defineGame, play, range, simulate } from 'turnlog';
import { describe, expect, test } from 'vitest';
import deckBuilder from '../../../docs/examples/deck-builder.js';
import { CORNERS } from '../../isles/board.js';
import { pips } from '../../isles/evaluate.js';
import isles from '../../isles/isles.js';
import { counter } from '../../support/games.js';
import { unwrap } from '../../support/play.js';

const TWO = () => [{ name: 'Ann' }, { name: 'Bob' }];
const SEEDS = ['0', '1', '2', '3', '4'];
const begun = (game, seed = 's') => unwrap(begin(game, { seed })).recording;
const after = (recording, seat, decision) => unwrap(play(recording, { seat, decision })).recording;
const firstDecisions = (game, bot = 'search') => new Set(SEEDS.map((seed) => askBot(begun(game, seed), bot).decision));

describe.each([
  ['to the end', {}],
  ['with evaluate', { evaluate: () => 0 }],
  ['with evaluate and a bot of its own', { evaluate: () => 0, bots: { default: (_view, legal) => legal[0] } }],
])('a search %s', (_name, parts) => {
  test('wins now what it could win at any time', () => {
    const game = counter({
      seats: TWO,
      next: ({ total }) =>
        total > 0 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, legal: [-1, -2, -3, -4, 1e6] },
      ...parts,
    });
    expect(firstDecisions(game)).toEqual(new Set([1e6]));
  });

  test('tells a win of all from a loss of all', () => {
    const game = counter({
      seats: TWO,
      next: ({ total }) =>
        total > 0
          ? { kind: 'over', winners: total === 2 ? [0, 1] : [] }
          : { kind: 'choice', seat: 0, legal: [1, 2, 3] },
      ...parts,
      ...('evaluate' in parts && { evaluate: ({ total }) => Number(total === 3) }),
    });
    expect(firstDecisions(game, 'search:60')).toEqual(new Set([2]));
  });

  test('makes no move that whyNot forbids, not even in its tries', () => {
    const tried = new Set();
    const game = counter({
      next: ({ total }) =>
        total > 30 ? { kind: 'over', winners: [0] } : { kind: 'choice', seat: 0, forms: [range(1, 20)] },
      whyNot: (_view, by) => (by % 2 === 0 ? 'even' : undefined),
      decide: (_state, by, { emit }) => void (tried.add(by % 2), emit({ type: 'added', by })),
      ...parts,
      ...('bots' in parts && { bots: { default: (_view, _legal, { sample }) => sample() } }),
    });
    expect(simulate(game, { games: 2, bots: { 0: 'search:50' } })).toMatchObject({ failed: 0, searchSkipped: 0 });
    expect(tried).toEqual(new Set([1]));
  });
});

describe('with a partner whose card is winning the trick', () => {
  const power = (card, lead) => (card[0] === 'S' ? 100 : card[0] === lead[0] ? 50 : 0) + Number(card[1]);
  const over = ({ won }) => ({ kind: 'over', winners: won === 2 ? [0, 2] : [1, 3] });
  const tricks = {
    name: 'tricks',
    version: 1,
    seats: () => ['S', 'W', 'N', 'E'].map((name) => ({ name })),
    initial: () => ({ hands: [['S2', 'C2'], ['C9'], ['C3'], ['C5']], trick: ['H4', 'H9', 'H5'], seat: 0, won: 0 }),
    next: (state) => {
      const legal = state.hands[state.seat];
      return legal.length > 0 ? { kind: 'choice', seat: state.seat, legal } : over(state);
    },
    decide: (_state, card, { emit }) => void emit({ type: 'put', card }),
    evolve: {
      put(draft, { card }) {
        draft.hands[draft.seat] = draft.hands[draft.seat].filter((other) => other !== card);
        draft.seat = (draft.seat + 1) % 4;
        if (draft.trick.push(card) < 4) return;
        const powers = draft.trick.map((one) => power(one, draft.trick[0]));
        draft.seat = (draft.seat + powers.indexOf(Math.max(...powers))) % 4;
        draft.won += Number(draft.seat % 2 === 0);
        draft.trick = [];
      },
    },
  };
  const hidden = {
    view: (state, seat) => ({ ...state, hands: state.hands.map((hand, at) => (at === seat ? hand : hand.length)) }),
    redact: (event) => event,
    imagine(view, { draw }) {
      const rest = ['C9', 'C3', 'C5'];
      const deal = (hand) => (Array.isArray(hand) ? hand : rest.splice(draw(0, rest.length - 1), hand));
      return { ...view, hands: view.hands.map(deal) };
    },
  };
  const asking = {
    next: (state) => (state.hands[state.seat].length > 0 ? { kind: 'auto' } : over(state)),
    *advance(state, { ask, emit }) {
      do emit({ type: 'put', card: yield* ask({ seat: state.seat, legal: [...state.hands[state.seat]] }) });
      while (state.trick.length > 0);
    },
  };

  test.each([
    ['open hands', {}],
    ['hidden hands', hidden],
    ['hidden hands, inside a rule', { ...hidden, ...asking }],
  ])('it keeps its trump: %s', (_name, parts) => {
    expect(firstDecisions(defineGame({ ...tricks, ...parts }), 'search:100')).toEqual(new Set(['C2']));
  });
});

/** Ann hides a number, and a die is thrown. Bob is told if their sum is odd, and wins if he names it: after Ann's sealed word, or later. */
const guessing = (parts = {}) =>
  defineGame({
    name: 'guessing',
    version: 1,
    seats: TWO,
    initial: () => ({ sum: 0, guesses: [] }),
    next: ({ sum, guesses }) =>
      guesses.length === 2
        ? { kind: 'over', winners: [Number(guesses.includes(sum))] }
        : { kind: 'choice', seat: guesses.length, legal: guesses.length === 0 ? [1, 2, 3] : [2, 3, 4, 5, 6] },
    *decide(_state, number, { seat, emit, draw, askAll }) {
      if (seat === 1) return void emit({ type: 'guessed', number });
      emit({ type: 'hid', sum: number + draw(1, 3) });
      const [word, guess] = yield* askAll([
        { seat: 0, legal: [0, 2] },
        { seat: 1, legal: [2, 3, 4, 5, 6] },
      ]);
      emit({ type: 'hid', sum: word });
      emit({ type: 'guessed', number: guess });
    },
    evolve: {
      hid: (draft, { sum }) => void (draft.sum += sum),
      guessed: (draft, { number }) => void draft.guesses.push(number),
    },
    view: ({ guesses }) => ({ guesses }),
    redact: (event) => (event.type === 'hid' ? { type: 'hid', odd: event.sum % 2 === 1 } : event),
    imagine: ({ guesses }, { draw }) => ({ guesses, sum: guesses.length > 0 ? draw(2, 8) : 0 }),
    ...parts,
  });

describe('the search bot cannot cheat', () => {
  const world = fc.record({
    number: fc.integer({ min: 1, max: 3 }),
    die: fc.integer({ min: 1, max: 3 }),
    word: fc.constantFrom(0, 2),
  });
  const inRule = (game, { number, die, word }) =>
    after(after(unwrap(begin(game, { draws: [die] })).recording, 0, number), 0, word);

  test('in twins that its seat cannot tell apart it decides the same, inside a rule and after it', () => {
    const games = fc.constantFrom(guessing(), guessing({ evaluate: ({ sum, guesses }) => sum * (guesses[0] ?? 0) }));
    // A sealed answer needs a seed unless Ann is a bot too.
    const seats = () => TWO().map((seat) => ({ ...seat, bot: 'random' }));
    fc.assert(
      fc.property(games, world, world, fc.integer({ min: 1, max: 40 }), (game, one, other, tries) => {
        fc.pre((one.number + one.die + other.number + other.die) % 2 === 0);
        const twins = [one, other].map((twin) => inRule({ ...game, seats }, twin));
        const moves = twins.map((twin) => askBot(twin, `search:${tries}`));
        expect(moves[0]).toEqual(moves[1]);
        const later = twins.map((twin) => askBot(after(twin, 1, moves[0]!.decision), `search:${tries}`));
        expect(later[0]).toEqual(later[1]);
      }),
      { numRuns: 60 },
    );
  });

  test('it does use what it was told inside the rule', () => {
    for (const seed of SEEDS) {
      const recording = after(begun(guessing(), seed), 0, 2);
      const imagined = [];
      askBot(
        recording,
        (_view, legal, { imagine }) => (imagined.push(...SEEDS.map(() => imagine().state.sum)), legal[0]),
        { seat: 1 },
      );
      const { decision } = askBot(recording, 'search:1000', { seat: 1 });
      expect(new Set([...imagined, decision].map((number) => number % 2))).toEqual(
        new Set([recording.match.state.sum % 2]),
      );
    }
  });

  test('in the deck-builder, whatever the others hold and however the decks lie', () => {
    const setup = { turns: 2, deck: ['shell', 'pearl', 'storm', 'beacon', 'raft', 'sieve', 'barter'] };
    let inRules = 0;
    fc.assert(
      fc.property(fc.nat(), fc.nat(), (seed, turn) => {
        const { state } = unwrap(begin(deckBuilder, { seed: `${seed}`, setup })).recording.match;
        const [ann, bob] = state.players;
        const cards = [...bob!.hand, ...bob!.deck];
        const turned = cards.map((_, at) => cards[(at + 1 + (turn % 6)) % cards.length]);
        const other = [
          { ...ann, deck: ann!.deck.toReversed() },
          { ...bob, hand: turned.slice(0, 5), deck: turned.slice(5) },
        ];
        let twins = [state, { ...state, players: other }].map(
          (initial) => unwrap(begin({ ...deckBuilder, initial: () => initial }, { seed: 's', setup })).recording,
        );
        const card = ann!.hand.find((one) => one === 'sieve' || one === 'barter');
        if (card && turn % 3 > 0) [twins] = [twins.map((twin) => after(twin, 0, { play: card })), inRules++];
        expect(askBot(twins[0], 'search:20')).toEqual(askBot(twins[1], 'search:20'));
      }),
      { numRuns: 20 },
    );
    expect(inRules).toBeGreaterThan(3);
  });
});

test("it answers the deck-builder's cards by searching", () => {
  // In the last turn, each leak that is trashed is a point, and each galleon five less.
  const setup = { turns: 1, deck: ['jettison', 'leak', 'leak', 'galleon', 'galleon'] };
  for (const seed of ['0', '1']) {
    const recording = after(unwrap(begin(deckBuilder, { seed, setup })).recording, 0, { play: 'jettison' });
    expect(new Set(askBot(recording, 'search:400').decision)).toEqual(new Set(['leak']));
  }
});

describe("a bot's imagined game", () => {
  const asked = (game, use) => {
    let result;
    askBot(begun(game), (_view, legal, { imagine }) => ((result = use(imagine)), legal[0]));
    return result;
  };
  const throwing = counter({ decide: (_state, _by, { emit, draw }) => emit({ type: 'added', by: draw(1, 1e9) }) });

  test('has the same luck for the same number', () => {
    const [one, again, other] = asked(throwing, (imagine) =>
      [1, 1, 2].map((luck) => {
        const game = imagine(luck);
        game.play({ seat: 0, decision: game.decisions(0)[0] });
        return game.state.total;
      }),
    );
    expect([one === again, one === other]).toEqual([true, false]);
  });

  test('refuses an illegal move, and an evaluate that is no number', () => {
    expect(() => asked(counter(), (imagine) => imagine().play({ seat: 0, decision: 99 }))).toThrow(
      'in an imagined game',
    );
    expect(() => askBot(begun(counter({ evaluate: () => NaN })), 'search')).toThrow(
      'must return a finite number, not NaN',
    );
  });
});

describe('searchSkipped', () => {
  const skipped = (game, options = {}) =>
    simulate(game, { games: 3, bots: { 1: 'search:5' }, ...options }).searchSkipped;

  test('is the share of decisions at which nothing fitted, and the default bot answers those', () => {
    const game = guessing({ redact: (event) => event, imagine: ({ guesses }) => ({ guesses, sum: 0 }) });
    const unguessable = {
      ...game,
      *decide(state, number, table) {
        if (table.seat === 0) table.emit({ type: 'noise', value: table.draw(1, 1e9) });
        yield* game.decide(state, number, table);
      },
      evolve: { ...game.evolve, noise() {} },
      bots: { default: (_view, legal) => legal.at(-1) },
    };
    expect([skipped(game), skipped(unguessable), skipped(game, { bots: {} })]).toEqual([0, 0.5, undefined]);
    expect(askBot(after(begun(unguessable), 0, 1), 'search', { seat: 1 }).decision).toBe(6);
  });

  test('counts tries that neither end nor are evaluated, on either runner', () => {
    const endless = counter({ next: () => ({ kind: 'choice', seat: 0, legal: [1, 2] }) });
    const options = { maxSteps: 2, bots: { 0: 'search:2' } };
    const pure = { ...options, keep: true, onGame() {} };
    const evaluated = { ...endless, evaluate: ({ total }) => total };
    expect([skipped(endless, options), skipped(endless, pure), skipped(evaluated, options)]).toEqual([1, 1, 0]);
  });
});

test('in Isles it founds its first town on rich land', () => {
  const { match } = begun(isles);
  const { decision } = askBot(begun(isles), 'search');
  const pipsAt = ({ at }) => CORNERS[at]!.hexes.reduce((sum, hex) => sum + pips(match.state, hex), 0);
  expect(pipsAt(decision)).toBeGreaterThanOrEqual(Math.max(...match.next.legal.map(pipsAt)) - 3);
});
