import { type Asking, type Bot, type Context, type DeepReadonly, defineGame } from 'turnlog';
import { ordered, type PictureChild, range, sample, shuffle, some } from 'turnlog';
import { z } from 'zod';

/** Every card, with its text and its rule. `play` may ask any seat, and goes on with the answer. */
const CARDS = {
  shell: { cost: 0, pile: 30, coins: 1, text: '1 coin.' },
  pearl: { cost: 3, pile: 24, coins: 2, text: '2 coins.' },
  ingot: { cost: 6, pile: 16, coins: 3, text: '3 coins.' },
  raft: { cost: 2, pile: 9, points: 1, text: '1 point.' },
  ketch: { cost: 4, pile: 9, points: 2, text: '2 points.' },
  galleon: { cost: 7, pile: 7, points: 5, text: '5 points.' },
  leak: { cost: 0, pile: 9, points: -1, text: '-1 point.' },

  crew: {
    cost: 3,
    text: 'Draw 1. +2 plays.',
    play(state: State, table: Table): void {
      drawCards(state, table, 1);
      table.emit({ type: 'got', seat: table.seat, plays: 2 });
    },
  },
  trawl: {
    cost: 5,
    text: 'Draw 3. +1 buy.',
    play(state: State, table: Table): void {
      drawCards(state, table, 3);
      table.emit({ type: 'got', seat: table.seat, buys: 1 });
    },
  },
  sieve: {
    cost: 2,
    text: 'Discard any number of cards, and draw as many. +1 play.',
    *play(state: State, table: Table): Asking {
      const { seat, emit, ask } = table;
      const { hand } = playerAt(state, seat);
      const cards = yield* ask({ seat, forms: [some(hand, 0, hand.length)], prompt: 'Discard any cards' });
      emit({ type: 'discarded', seat, cards });
      drawCards(state, table, cards.length);
      emit({ type: 'got', seat, plays: 1 });
    },
  },
  jettison: {
    cost: 3,
    text: 'Trash up to 4 cards from your hand.',
    *play(state: State, { seat, emit, ask }: Table): Asking {
      const { hand } = playerAt(state, seat);
      const cards = yield* ask({ seat, forms: [some(hand, 0, 4)], prompt: 'Trash up to 4 cards' });
      emit({ type: 'trashed', seat, cards });
    },
  },
  barter: {
    cost: 4,
    text: 'Trash a card from your hand. Gain one that costs up to 3 more.',
    *play(state: State, { seat, setup, emit, ask }: Table): Asking {
      const { hand } = playerAt(state, seat);
      if (hand.length === 0) return;
      const old = yield* ask({ seat, legal: distinct(hand), prompt: 'Trash a card' });
      emit({ type: 'trashed', seat, cards: [old] });
      const legal = costingUpTo(state, setup.costs[old] + 3, setup);
      if (legal.length > 0) emit({ type: 'gained', seat, card: yield* ask({ seat, legal, prompt: 'Gain a card' }) });
    },
  },
  chart: {
    cost: 3,
    text: 'Look at the top 3 cards of your deck, and put them back in any order. Draw 1. +1 play.',
    *play(state: State, table: Table): Asking {
      const { seat, emit, ask } = table;
      const top = playerAt(state, seat).deck.slice(0, 3);
      emit({ type: 'looked', seat, cards: top });
      const cards = yield* ask({ seat, forms: [ordered(top, top.length)], prompt: 'Put them back, the top one first' });
      emit({ type: 'stacked', seat, cards });
      drawCards(state, table, 1);
      emit({ type: 'got', seat, plays: 1 });
    },
  },
  shrine: {
    cost: 5,
    text: '+2 coins. Then give away any of the coins that cards have given you: 1 point for each 2.',
    *play(state: State, { seat, emit, ask }: Table): Asking {
      emit({ type: 'got', seat, coins: 2 });
      const most = Math.floor(state.coins / 2);
      const points = yield* ask({ seat, forms: [range(0, most)], prompt: 'How many points, at 2 coins each?' });
      emit({ type: 'got', seat, coins: 0 - 2 * points, points });
    },
  },
  echo: {
    cost: 5,
    text: 'Play a card from your hand twice.',
    *play(state: State, table: Table): Asking {
      const { seat, emit, ask } = table;
      const cards = playable(playerAt(state, seat).hand);
      const card = yield* ask({ seat, legal: [...cards, 'nothing'], prompt: 'Play a card twice' });
      if (card === 'nothing') return;
      emit({ type: 'played', seat, card });
      yield* runCard(card, state, table);
      yield* runCard(card, state, table);
    },
  },
  storm: {
    cost: 4,
    text: 'Attack: all others discard down to 3 cards, at once. +2 coins.',
    *play(state: State, table: Table): Asking {
      const choices = (yield* attack(state, table))
        .map((seat) => ({ seat, hand: playerAt(state, seat).hand }))
        .filter(({ hand }) => hand.length > 3)
        .map(({ seat, hand }) => ({ seat, forms: [some(hand, hand.length - 3)], prompt: 'Discard down to 3 cards' }));
      const answers = yield* table.askAll(choices);
      for (const [at, cards] of answers.entries()) table.emit({ type: 'discarded', seat: choices[at]!.seat, cards });
      table.emit({ type: 'got', seat: table.seat, coins: 2 });
    },
  },
  siren: {
    cost: 5,
    text: 'Attack: all others gain a leak. Draw 1.',
    *play(state: State, table: Table): Asking {
      for (const seat of yield* attack(state, table))
        if (state.supply.leak) table.emit({ type: 'gained', seat, card: 'leak' });
      drawCards(state, table, 1);
    },
  },
  beacon: {
    cost: 2,
    text: 'Draw 2. When you are attacked, you may show this from your hand to be spared.',
    shields: true,
    play(state: State, table: Table): void {
      drawCards(state, table, 2);
    },
  },
};

export type Card = keyof typeof CARDS;
type State = DeepReadonly<DeckBuilder['state']>;
type Table = Context<DeckBuilder> & { readonly seat: number };
type Player = { deck: Card[]; hand: Card[]; discard: Card[]; points: number };
type Turn = { turn: number; plays: number; buys: number; coins: number; played: Card[] };
type Piles = { supply: Partial<Record<Card, number>>; trash: Card[]; resigned: number | null };

export interface DeckBuilder {
  setup: { players: number; turns: number; deck: Card[]; costs: Record<Card, number> };
  state: Turn & Piles & { players: Player[] };
  decision: { play: Card } | { buy: Card } | 'end' | 'resign';
  answer: Card | Card[] | number | 'nothing';
  event:
    | { type: 'played' | 'gained' | 'showed'; seat: number; card: Card }
    | { type: 'shuffled' | 'drew' | 'looked' | 'stacked'; seat: number; cards: Card[] }
    | { type: 'discarded' | 'trashed' | 'spent'; seat: number; cards: Card[] }
    | { type: 'got'; seat: number; plays?: number; buys?: number; coins?: number; points?: number }
    | { type: 'began' | 'attacked' | 'ended' | 'resigned'; seat: number };
  /** Of a hand and a deck, the others know the sizes, and which cards they hold between them. */
  view: Turn & Piles & { hand: Card[]; players: { held: Card[]; hand: number; discard: Card[]; points: number }[] };
  told: { type: 'shuffled' | 'drew' | 'looked' | 'stacked'; seat: number; cards: number };
}

interface CardText {
  cost: number;
  text: string;
  pile?: number;
  coins?: number;
  points?: number;
  shields?: boolean;
  play?: (state: State, table: Table) => Asking | void;
}

const NAMES = ['Ann', 'Bob', 'Cyd', 'Dee'];
const isCard = (name: unknown): name is Card => typeof name === 'string' && Object.hasOwn(CARDS, name);
const ALL = Object.keys(CARDS).filter(isCard);
const COSTS = z.record(z.enum(ALL), z.int().min(0));
const cardOf = (card: Card): CardText => CARDS[card];
const pileOf = (card: Card): number => cardOf(card).pile ?? 8;
const distinct = (cards: readonly Card[]): Card[] => [...new Set(cards)];
const playable = (hand: readonly Card[]): Card[] => distinct(hand).filter((card) => cardOf(card).play);
const playerAt = (state: State, seat: number): State['players'][number] => state.players[seat]!;
const seatOnTurn = ({ turn, players }: { turn: number; players: readonly unknown[] }): number => turn % players.length;

function total(cards: readonly Card[], of: 'coins' | 'points'): number {
  return cards.reduce((sum, card) => sum + (cardOf(card)[of] ?? 0), 0);
}

function costingUpTo(state: State, coins: number, { costs }: Table['setup']): Card[] {
  return ALL.filter((card) => costs[card] <= coins && state.supply[card]);
}

function ownedBy(state: State, seat: number): Card[] {
  const { deck, hand, discard } = playerAt(state, seat);
  return [...deck, ...hand, ...discard, ...(seat === seatOnTurn(state) ? state.played : [])];
}

function moveCards(cards: readonly Card[], from: Card[], to: Card[]): void {
  for (const card of cards) to.push(...from.splice(from.indexOf(card), 1));
}

/** When the deck is too short, the discards are shuffled and go under it. */
function drawCards(state: State, { seat, emit, draw }: Pick<Table, 'seat' | 'emit' | 'draw'>, count: number): void {
  const player = playerAt(state, seat);
  if (player.deck.length < count && player.discard.length > 0)
    emit({ type: 'shuffled', seat, cards: shuffle(player.discard, draw, `deck ${seat}`) });
  if (count > 0) emit({ type: 'drew', seat, cards: player.deck.slice(0, count) });
}

function* runCard(card: Card, state: State, table: Table): Asking {
  yield* cardOf(card).play?.(state, table) ?? [];
}

/** Gives the seats that are hit. All others are asked, since to ask only those who can react would tell who can. */
function* attack(state: State, { seat: attacker, emit, askAll }: Table): Asking<number[]> {
  const others = [...state.players.keys()].map((by) => (attacker + by) % state.players.length).slice(1);
  const shields = (seat: number): Card[] => distinct(playerAt(state, seat).hand).filter((card) => cardOf(card).shields);
  const prompt = 'You are attacked. Show a card?';
  const shown = yield* askAll<Card | 'nothing'>(
    others.map((seat) => ({ seat, legal: [...shields(seat), 'nothing'], prompt })),
  );
  for (const [at, card] of shown.entries())
    emit(card === 'nothing' ? { type: 'attacked', seat: others[at]! } : { type: 'showed', seat: others[at]!, card });
  return others.filter((_, at) => shown[at] === 'nothing');
}

/** Plays what it can, and buys the first card on its list that it can pay for. It answers a card's question at random. */
function buyer(...wanted: Card[]): Bot<DeckBuilder> {
  return (_view, legal, { forms, draw }) => {
    if (!legal.includes('end')) return legal.includes('beacon') ? 'beacon' : sample({ legal, forms }, draw);
    const moves = legal.filter((move) => typeof move === 'object');
    const buys = wanted.flatMap((card) => moves.filter((move) => 'buy' in move && move.buy === card));
    return moves.find((move) => 'play' in move) ?? buys[0] ?? 'end';
  };
}

/**
 * Harbour, a deck-builder for two to four. In a turn, play one card, buy one with the coins in your hand, and draw five
 * new ones. The most points win when the galleons or three piles are gone, or the last turn has been played.
 */
export default defineGame<DeckBuilder>({
  name: 'deck-builder',
  version: 1,
  setup: z.object({
    players: z.int().min(2).max(4).default(2),
    /** For each player. */
    turns: z.int().min(1).default(30),
    deck: z
      .array(z.enum(ALL))
      .min(1)
      .default(['shell', 'shell', 'shell', 'shell', 'shell', 'shell', 'pearl', 'raft', 'raft', 'raft']),
    /** In the setup, so that `--with costs.storm=6` can try another. */
    costs: COSTS.default(COSTS.parse(Object.fromEntries(ALL.map((card) => [card, cardOf(card).cost])))),
  }),
  seats: ({ players }) => NAMES.slice(0, players).map((name) => ({ name })),
  initial: ({ players, deck }) => ({
    turn: -1,
    plays: 0,
    buys: 0,
    coins: 0,
    played: [],
    supply: Object.fromEntries(ALL.map((card) => [card, pileOf(card)])),
    trash: [],
    resigned: null,
    players: NAMES.slice(0, players).map(() => ({ deck: [], hand: [], discard: [...deck], points: 0 })),
  }),

  next(state, setup) {
    const { players, supply, resigned } = state;
    if (state.turn < 0) return { kind: 'auto' };
    const soldOut = !supply.galleon || ALL.filter((card) => !supply[card]).length >= 3;
    if (soldOut || resigned !== null || state.turn === setup.turns * players.length) {
      const scores = players.map(({ points }, seat) => points + total(ownedBy(state, seat), 'points'));
      const staying = [...players.keys()].filter((seat) => seat !== resigned);
      const best = Math.max(...staying.map((seat) => scores[seat]!));
      return { kind: 'over', winners: staying.filter((seat) => scores[seat] === best), scores };
    }
    const seat = seatOnTurn(state);
    const { hand } = playerAt(state, seat);
    const plays = (state.plays > 0 ? playable(hand) : []).map((play) => ({ play }));
    const coins = state.coins + total(hand, 'coins');
    const buys = (state.buys > 0 ? costingUpTo(state, coins, setup) : []).map((buy) => ({ buy }));
    return {
      kind: 'choice',
      seat,
      legal: [...plays, ...buys, 'end'],
      optional: players.map((_, other) => ({ seat: other, legal: ['resign'] })),
    };
  },

  /** All draw their first hands. */
  advance(state, table) {
    for (const seat of state.players.keys()) drawCards(state, { ...table, seat }, 5);
    table.emit({ type: 'began', seat: 0 });
  },

  *decide(state, decision, table): Asking {
    const { seat, emit } = table;
    if (decision === 'resign') emit({ type: 'resigned', seat });
    else if (decision === 'end') {
      emit({ type: 'discarded', seat, cards: playerAt(state, seat).hand });
      emit({ type: 'ended', seat });
      drawCards(state, table, 5);
      emit({ type: 'began', seat: (seat + 1) % state.players.length });
    } else if ('play' in decision) {
      emit({ type: 'played', seat, card: decision.play });
      emit({ type: 'got', seat, plays: -1 });
      yield* runCard(decision.play, state, table);
    } else {
      const cards = playerAt(state, seat).hand.filter((card) => cardOf(card).coins);
      emit({ type: 'spent', seat, cards });
      const coins = total(cards, 'coins') - table.setup.costs[decision.buy];
      emit({ type: 'got', seat, plays: 0 - state.plays, buys: -1, coins });
      emit({ type: 'gained', seat, card: decision.buy });
    }
  },

  evolve: {
    began(draft) {
      Object.assign(draft, { turn: draft.turn + 1, plays: 1, buys: 1, coins: 0 });
    },
    shuffled({ players }, { seat, cards }) {
      players[seat]!.discard = [];
      players[seat]!.deck.push(...cards);
    },
    drew({ players }, { seat, cards }) {
      players[seat]!.hand.push(...players[seat]!.deck.splice(0, cards.length));
    },
    stacked({ players }, { seat, cards }) {
      players[seat]!.deck.splice(0, cards.length, ...cards);
    },
    played({ players, played }, { seat, card }) {
      moveCards([card], players[seat]!.hand, played);
    },
    spent({ players, played }, { seat, cards }) {
      moveCards(cards, players[seat]!.hand, played);
    },
    discarded({ players }, { seat, cards }) {
      moveCards(cards, players[seat]!.hand, players[seat]!.discard);
    },
    trashed({ players, trash }, { seat, cards }) {
      moveCards(cards, players[seat]!.hand, trash);
    },
    gained({ players, supply }, { seat, card }) {
      supply[card]!--;
      players[seat]!.discard.push(card);
    },
    got(draft, { seat, plays = 0, buys = 0, coins = 0, points = 0 }) {
      draft.plays += plays;
      draft.buys += buys;
      draft.coins += coins;
      draft.players[seat]!.points += points;
    },
    ended({ players, played }, { seat }) {
      players[seat]!.discard.push(...played.splice(0));
    },
    resigned(draft, { seat }) {
      draft.resigned = seat;
    },
    looked() {},
    showed() {},
    attacked() {},
  },

  view: ({ players, ...open }, seat) => ({
    ...open,
    hand: players[seat ?? -1]?.hand ?? [],
    players: players.map(({ deck, hand, discard, points }) => ({
      held: [...deck, ...hand].sort(),
      hand: hand.length,
      discard,
      points,
    })),
  }),
  redact(event, seat) {
    if (event.type !== 'shuffled' && event.type !== 'drew' && event.type !== 'looked' && event.type !== 'stacked')
      return event;
    const sees = event.seat === seat && event.type !== 'shuffled';
    return sees ? event : { type: event.type, seat: event.seat, cards: event.cards.length };
  },
  undoable: ['played', 'spent', 'got', 'gained', 'trashed'],
  secrets: {
    hidden: ({ players }, seat) => [
      'players.*.deck.*',
      ...players.flatMap((_, other) => (other === seat ? [] : `players.${other}.hand.*`)),
    ],
    // Cards that are put on the table are open, though a shuffle may hide them again within the step.
    reveals: (event, seat) =>
      ['played', 'spent', 'discarded', 'showed'].includes(event.type) ||
      (event.seat === seat && ['drew', 'looked'].includes(event.type)),
  },

  imagine: ({ hand: own, players, ...open }, { seat, draw }) => ({
    ...open,
    players: players.map(({ held, hand: size, discard, points }, other) => {
      const deck = shuffle(held, draw);
      const hand: Card[] = [];
      moveCards(other === seat ? own : deck.slice(0, size), deck, hand);
      return { deck, hand, discard, points };
    }),
  }),

  bots: {
    default: buyer('galleon', 'ingot', 'siren', 'storm', 'pearl', 'beacon'),
    money: buyer('galleon', 'ingot', 'pearl'),
    stormy: buyer('galleon', 'storm', 'ingot', 'pearl'),
  },

  label: (move) =>
    typeof move !== 'object'
      ? String(move)
      : 'play' in move
        ? `play ${move.play}`
        : 'buy' in move
          ? `buy ${move.buy}`
          : move.join(', ') || 'none',
  describe(told) {
    const name = NAMES[told.seat];
    if ('card' in told) return `${name} ${told.type} ${told.card}.`;
    if ('cards' in told) {
      const cards = typeof told.cards === 'number' ? `${told.cards} card(s)` : told.cards.join(', ');
      return cards && `${name} ${told.type === 'looked' ? 'looked at' : told.type} ${cards}.`;
    }
    if (told.type === 'got') return told.points ? `${name} got ${told.points} point(s).` : '';
    return { began: `${name} is on turn.`, attacked: `${name} is hit.`, resigned: `${name} resigned.`, ended: '' }[
      told.type
    ];
  },
  /** The first turn opens with the text of every card. After that, only the cards in hand have theirs. */
  render({ hand, plays, buys, coins, played, supply, turn, players }, { turns, costs }) {
    if (turn < 0 || turn === turns * players.length) return '';
    const explained = turn < players.length && played.length === 0 && hand.length > 0 ? ALL : playable(hand);
    const piles = ALL.map((card) => `${card} $${costs[card]} ×${supply[card]}`.padEnd(16));
    const rows = piles.flatMap((_, at) =>
      at % 5 === 0
        ? [
            piles
              .slice(at, at + 5)
              .join('')
              .trimEnd(),
          ]
        : [],
    );
    return [
      ...rows,
      ...explained.map((card) => `  ${card}: ${cardOf(card).text}`.replace(/^(?=.{80})(.{1,79}) /, '$1\n    ')),
      `Turn ${Math.floor(turn / players.length) + 1} of ${turns}: ${NAMES[turn % players.length]} has ${plays} play(s), ${buys} buy(s), ${coins} coin(s) on the table.`,
      ...(hand.length > 0 ? [`Your hand, worth ${total(hand, 'coins')}: ${hand.join(', ')}.`] : []),
    ].join('\n');
  },

  /** The supply, the cards in play and the hand. A card can be clicked to buy it, to play it, or to answer with it. */
  picture({ supply, played, hand, players, turn, plays, buys, coins }, { h, setup, choices }) {
    const offered = choices.flatMap(({ legal }) => legal);
    const moveWith = (card: Card, kind: 'buy' | 'play', isAnswer: boolean): (typeof offered)[number] | undefined =>
      offered.find(
        (move) => (isAnswer && move === card) || (typeof move === 'object' && Reflect.get(move, kind) === card),
      );
    const gaining = choices[0]?.prompt === 'Gain a card';
    // A form's cards are in the hand, unless they are the top of the deck.
    const picking = choices[0]?.forms !== undefined && !choices[0].prompt?.startsWith('Put');
    let y = 0;
    const line = (text: string): PictureChild => h('text', { x: 2, y: (y += 22) - 6 }, text);
    const row = (
      cards: readonly Card[],
      note: (card: Card) => string,
      move?: (card: Card) => (typeof offered)[number] | undefined,
    ): PictureChild => {
      const top = y;
      y += 46 * Math.ceil(cards.length / 6);
      return cards.map((card, at) => {
        const { text, play, points } = cardOf(card);
        const [decision, fill] = [move?.(card), play ? '#c3dcf5' : points ? '#c5e8c1' : '#f9e49b'];
        return h(
          'g',
          {
            decision,
            item: cards === hand && picking ? card : undefined,
            transform: `translate(${(at % 6) * 80} ${top + Math.floor(at / 6) * 46})`,
            fill: '#26232b',
            'text-anchor': 'middle',
          },
          h('title', {}, text),
          h('rect', {
            x: 3,
            y: 2,
            width: 74,
            height: 41,
            rx: 6,
            fill,
            stroke: decision || (cards === hand && picking) ? '#e08a00' : 'none',
            'stroke-width': 4,
          }),
          h('text', { x: 40, y: 19, 'font-weight': 700 }, card),
          h('text', { x: 40, y: 36, 'font-size': 12 }, note(card)),
        );
      });
    };
    const worth = (card: Card): string => (cardOf(card).play ? 'action' : cardOf(card).text.slice(0, -1));
    const parts = [
      row(
        ALL,
        (card) => `$${setup.costs[card]}  ×${supply[card]}`,
        (card) => moveWith(card, 'buy', gaining),
      ),
      players.map(({ held, hand: size, discard, points }, seat) =>
        line(
          `${NAMES[seat]}: ${size} in hand, ${held.length - size} in the deck, ${discard.length} discarded. Points: ${points + total([...held, ...discard], 'points')}`,
        ),
      ),
      turn >= 0 && line(`In play. Plays: ${plays}, buys: ${buys}, coins: ${coins}`),
      row(played, worth),
      hand.length > 0 && line(`Your hand, worth ${total(hand, 'coins')}`),
      row(hand, worth, (card) => moveWith(card, 'play', !gaining)),
    ];
    return h('svg', { viewBox: `0 0 480 ${Math.max(y, 330)}`, 'font-size': 14 }, parts);
  },

  metrics: {
    turns: ({ turn, players }) => turn / players.length,
    leaks: (state) => state.players.map((_, seat) => ownedBy(state, seat).filter((card) => card === 'leak').length),
  },

  invariants: {
    'no card is lost or made': (state, { players, deck }) => {
      const missing = new Map(ALL.map((card) => [card, pileOf(card) - state.supply[card]!]));
      for (const card of deck) missing.set(card, missing.get(card)! + players);
      for (const cards of [state.trash, ...state.players.map((_, seat) => ownedBy(state, seat))])
        for (const card of cards) missing.set(card, missing.get(card)! - 1);
      return ALL.every((card) => missing.get(card) === 0);
    },
    'nothing is overspent': ({ plays, buys, coins, supply }) =>
      Math.min(plays, buys, coins, ...Object.values(supply)) >= 0,
  },
  setups: (fc) =>
    fc.record({
      players: fc.integer({ min: 2, max: 4 }),
      turns: fc.integer({ min: 1, max: 12 }),
      deck: fc.array(fc.constantFrom(...ALL), { minLength: 1, maxLength: 12 }),
    }),
});
