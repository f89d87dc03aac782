// Four sets of ten faults, chosen from the rules of Isles and the deck-builder with no look at how `check` searches.
// Each is an edit of one source file: pairs of a text and what takes its place. `rare` marks the late or rare half.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const isles = (file, ...edits) => ({ game: 'test/isles/isles.ts', file: `test/isles/${file}`, edits });
const DECK_BUILDER = 'docs/examples/deck-builder.ts';
const deckBuilder = (...edits) => ({ game: DECK_BUILDER, file: DECK_BUILDER, edits });
const rare = (fault) => ({ ...fault, rare: true });

export const UNSEEN_FAULTS = {
  A: {
    'an onlooker is told what was stolen': isles('hidden.ts', [
      "e.type === 'stole' && seat !== e.seat",
      "e.type === 'stole' && seat !== null && seat !== e.seat",
    ]),
    'to accept an offer, a seat needs the cards of the wrong side': isles('rules.ts', [
      'covers(s.players[other].hand, offer.get)',
      'covers(s.players[other].hand, offer.give)',
    ]),
    'a card can be bought from the empty deck': rare(isles('rules.ts', [' && s.deck.length > 0', ''])),
    'free roads ignore the limit of fifteen': rare(
      isles(
        'rules.ts',
        ['if (s.roads.filter((r) => r === seat).length >= 15) return [];', ''],
        [
          'if (covers(hand, COST.road))',
          'if (covers(hand, COST.road) && s.roads.filter((r) => r === seat).length < 15)',
        ],
      ),
    ),
    'plenty takes two of a resource when the bank has one': rare(
      isles('rules.ts', ['Math.min(2, s.bank[r])', 's.bank[r] > 0 ? 2 : 0']),
    ),
    'barter asks for a card from an empty hand': deckBuilder(['if (hand.length === 0) return;', '']),
    'everybody is told how a chart stacked the deck': deckBuilder([" && event.type !== 'stacked'", '']),
    'a shuffle drops what was left of the deck': deckBuilder([
      'players[seat]!.deck.push(...cards);',
      'players[seat]!.deck = [...cards];',
    ]),
    'the siren looks at the pile of leaks once for all its victims': rare(
      deckBuilder(
        [
          'for (const seat of yield* attack(state, table))',
          'const left = state.supply.leak; for (const seat of yield* attack(state, table))',
        ],
        ['if (state.supply.leak) table', 'if (left) table'],
      ),
    ),
    'barter gains from an empty pile': rare(
      deckBuilder([
        'costingUpTo(state, setup.costs[old] + 3, setup)',
        'ALL.filter((card) => setup.costs[card] <= setup.costs[old] + 3)',
      ]),
    ),
  },
  B: {
    'a friendly robber may stay where it is': isles('rules.ts', [
      'h !== s.robber && !around(h).some(spared)',
      'setup.friendlyRobber ? !around(h).some(spared) : h !== s.robber',
    ]),
    'a seat with no cards can be robbed': isles('rules.ts', ['.filter((p) => size(s.players[p].hand) > 0)', '']),
    'the view counts only the cards that can be played': isles('hidden.ts', [
      'p.cards.length + p.fresh.length',
      "p.cards.filter((c) => c !== 'point').length + p.fresh.length",
    ]),
    'a short bank is compared with each claim, not with their sum': rare(
      isles('rules.ts', [
        'takers.reduce((n, d) => n + d[res], 0) > s.bank[res]',
        'takers.some((d) => d[res] > s.bank[res])',
      ]),
    ),
    'to take over the largest army needs a knight too many': rare(
      isles('rules.ts', ['? 2 : s.players[s.army].knights;', '? 2 : s.players[s.army].knights + 1;']),
    ),
    'a seat is told the order of its own shuffle': deckBuilder([
      "event.seat === seat && event.type !== 'shuffled'",
      'event.seat === seat',
    ]),
    'the card that an echo plays costs a play': deckBuilder([
      "emit({ type: 'played', seat, card });",
      "emit({ type: 'played', seat, card }); emit({ type: 'got', seat, plays: -1 });",
    ]),
    'a pile that runs out is deleted from the supply': rare(
      deckBuilder(['supply[card]!--;', 'if (--supply[card]! === 0) delete supply[card];']),
    ),
    'resigning in the middle of a turn drops the cards in play': rare(
      deckBuilder([
        'draft.resigned = seat;',
        'Object.assign(draft, { resigned: seat, plays: 0, buys: 0, played: [] });',
      ]),
    ),
    'a second buy counts the spent coins again': rare(
      deckBuilder(["state.coins + total(hand, 'coins')", "state.coins + total([...hand, ...state.played], 'coins')"]),
    ),
  },
  C: {
    'playing a card drops the cards behind it': isles('evolve.ts', [
      'p.cards.splice(p.cards.indexOf(card), 1);',
      'p.cards.splice(p.cards.indexOf(card));',
    ]),
    'a trade with the bank is allowed at the rate of the resource that is wanted': isles(
      'rules.ts',
      [' && hand[give] >= rate(s, seat, give)', ''],
      ['get !== give &&', 'get !== give && hand[give] >= rate(s, seat, get) &&'],
    ),
    'a town need not keep its distance from a city': rare(
      isles('rules.ts', ['near.every((n) => !s.corners[n])', 'near.every((n) => s.corners[n]?.city !== false)']),
    ),
    'a free road is asked for when none can be placed': rare(
      isles('rules.ts', ['if (sites.length === 0) return;', '']),
    ),
    'a trade with the bank looks at the stock of the resource that is given': rare(
      isles('rules.ts', ['s.bank[get] > 0', 's.bank[give] > 0']),
    ),
    'the shrine takes the coins in the hand too': deckBuilder([
      'Math.floor(state.coins / 2)',
      "Math.floor((state.coins + total(playerAt(state, seat).hand, 'coins')) / 2)",
    ]),
    'a chart wants three cards back from a shorter deck': deckBuilder(['ordered(top, top.length)', 'ordered(top, 3)']),
    'an attack asks only the seats that can react': deckBuilder(
      [
        "const shown = yield* askAll<Card | 'nothing'>(",
        "const able = others.filter((seat) => shields(seat).length > 0); const answers = yield* askAll<Card | 'nothing'>(",
      ],
      ['others.map((seat) => ({ seat, legal:', 'able.map((seat) => ({ seat, legal:'],
      [
        'for (const [at, card] of shown.entries())',
        "const shown = others.map((seat) => answers[able.indexOf(seat)] ?? 'nothing'); for (const [at, card] of shown.entries())",
      ],
    ),
    'a draw counts on enough cards after the shuffle': rare(
      deckBuilder(['player.deck.slice(0, count)', 'Array.from({ length: count }, (_, at) => player.deck[at]!)']),
    ),
    'the winner is looked up by a best score that may have resigned': rare(
      deckBuilder(
        ['Math.max(...staying.map((seat) => scores[seat]!))', 'Math.max(...scores)'],
        [
          'staying.filter((seat) => scores[seat] === best)',
          '[scores.findIndex((score, seat) => seat !== resigned && score === best)]',
        ],
      ),
    ),
  },
  D: {
    'a second card can be played before the roll': isles('rules.ts', [
      'const plays = s.playedCard',
      "const plays = s.playedCard && s.phase === 'main'",
    ]),
    'a bid can be taken without the cards that it asks for': isles('rules.ts', ['b && covers(hand, b.get)', 'b']),
    'the walk along a road never ends on a ring': rare(isles('rules.ts', ['!used.includes(e)', 'e !== used.at(-1)'])),
    'towns and cities share one limit of nine': rare(
      isles('rules.ts', ['owned(s, seat, false).length >= 5', 's.corners.filter((c) => c?.seat === seat).length >= 9']),
    ),
    'a monopoly is paid through the bank, and counts the cards of its own seat': rare(
      isles(
        'rules.ts',
        ['for (const p of seatsOf(s))', 'const haul = 19 - s.bank[res]; for (const p of seatsOf(s))'],
        [
          "emit({ type: 'gave', seat: p, to: seat, cards: bag(times(s.players[p].hand[res], res)) });",
          "emit({ type: 'paid', seat: p, cards: bag(times(s.players[p].hand[res], res)) }); emit({ type: 'gained', seat, cards: bag(times(haul, res)) });",
        ],
      ),
    ),
    'the view lists the held cards in their true order': deckBuilder([
      '[...deck, ...hand].sort()',
      '[...deck, ...hand]',
    ]),
    'to trash a card takes all its copies from the hand': deckBuilder([
      'moveCards(cards, players[seat]!.hand, trash);',
      'players[seat]!.hand = players[seat]!.hand.filter((card) => !cards.includes(card)); trash.push(...cards);',
    ]),
    'an echo must play a card, though the hand has none': deckBuilder(["legal: [...cards, 'nothing']", 'legal: cards']),
    'a storm counts on a hand of five, and always takes two cards': rare(
      deckBuilder(['.filter(({ hand }) => hand.length > 3)', ''], ['some(hand, hand.length - 3)', 'some(hand, 2)']),
    ),
    'a second shrine takes the coins that the first gave away': rare(
      deckBuilder([
        'Math.floor(state.coins / 2)',
        "state.played.filter((card) => card === 'shrine' || card === 'storm').length",
      ]),
    ),
  },
};

/** An esbuild plugin that makes a fault's edits. It refuses a text that is not in the file exactly once. */
export function planting({ file, edits }) {
  const path = fileURLToPath(new URL(`../../${file}`, import.meta.url));
  let contents = readFileSync(path, 'utf8');
  for (const [text, replacement] of edits) {
    const parts = contents.split(text);
    if (parts.length !== 2) throw new Error(`${file} has "${text}" ${parts.length - 1} times, and must have it once.`);
    contents = parts.join(replacement);
  }
  return {
    name: 'planting',
    setup: (builder) =>
      builder.onLoad({ filter: /\.ts$/ }, (loaded) => (loaded.path === path ? { contents, loader: 'ts' } : undefined)),
  };
}
