import type { Game } from 'turnlog';
import { type Bag, bag, CORNERS, EDGES, RES, times } from './board.ts';
import type { Isles } from './types.ts';
const move = (from: Bag, to: Bag, cards: Bag) => {
  for (const r of RES) {
    from[r] -= cards[r];
    to[r] += cards[r];
  }
};
const answered = (s: Isles['state'], seat: number) => {
  if (s.offer) s.offer.waiting = s.offer.waiting.filter((p) => p !== seat);
};
export const initial: Game<Isles>['initial'] = ({ players }) => ({
  hexes: [],
  ports: [],
  corners: CORNERS.map(() => null),
  roads: EDGES.map(() => null),
  robber: -1,
  bank: { brick: 19, wood: 19, wool: 19, grain: 19, ore: 19 },
  phase: 'deal',
  turn: 0,
  current: 0,
  playedCard: false,
  offersMade: 0,
  offer: null,
  bids: times(players, null),
  longest: null,
  army: null,
  spent: [],
  deck: [],
  players: times(players, 0).map(() => ({ hand: bag(), cards: [], fresh: [], knights: 0 })),
});
export const evolve: Game<Isles>['evolve'] = {
  dealt(s, { hexes, ports }) {
    s.hexes = hexes;
    s.ports = ports;
    s.robber = hexes.findIndex((h) => !h.res);
  },
  shuffled(s, { deck }) {
    s.deck = deck;
  },
  began(s, { seat, phase }) {
    const last = s.players[s.current];
    last.cards.push(...last.fresh.splice(0));
    Object.assign(s, { current: seat, phase, turn: s.turn + 1, playedCard: false, offersMade: 0 });
  },
  rolled(s) {
    s.phase = 'main';
  },
  gained(s, { seat, cards }) {
    move(s.bank, s.players[seat].hand, cards);
  },
  paid(s, { seat, cards }) {
    move(s.players[seat].hand, s.bank, cards);
  },
  discarded(s, { seat, cards }) {
    move(s.players[seat].hand, s.bank, cards);
  },
  built(s, { seat, what, at }) {
    if (what === 'road') s.roads[at] = seat;
    else s.corners[at] = { seat, city: what === 'city' };
  },
  robberMoved(s, { at }) {
    s.robber = at;
  },
  stole(s, { seat, from, res }) {
    move(s.players[from].hand, s.players[seat].hand, bag([res]));
  },
  gave(s, { seat, to, cards }) {
    move(s.players[seat].hand, s.players[to].hand, cards);
  },
  bought(s, { seat, card }) {
    s.deck.shift();
    s.players[seat].fresh.push(card);
  },
  played(s, { seat, card }) {
    const p = s.players[seat];
    p.cards.splice(p.cards.indexOf(card), 1);
    s.spent.push(card);
    s.playedCard = true;
    // The card may take a bidder's goods.
    s.bids.fill(null);
    if (card === 'knight') p.knights++;
  },
  offered(s, { seat, give, get }) {
    s.offer = { give, get, waiting: [...s.players.keys()].filter((p) => p !== seat) };
    s.bids.fill(null);
    s.offersMade++;
  },
  bid(s, { seat, give, get }) {
    s.bids[seat] = { give, get };
    answered(s, seat);
  },
  declined(s, { seat }) {
    answered(s, seat);
  },
  closed(s) {
    s.offer = null;
    s.bids.fill(null);
  },
  awarded(s, { prize, seat }) {
    s[prize] = seat;
  },
};
