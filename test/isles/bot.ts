import { type Bot, type OutOfTurnBot, sample } from 'turnlog';
import { type Bag, type Res, CORNERS, COST, EDGES, HEXES, RES, size } from './board.ts';
import { citySites, isFree, openPoints, rate, roadSites, townSites } from './rules.ts';
import type { Isles, View } from './types.ts';
const pips = (v: View, h: number) => (v.hexes[h].res ? 6 - Math.abs(7 - v.hexes[h].token) : 0);
const worth = (v: View, c: number) =>
  CORNERS[c].hexes.reduce((n, h) => n + pips(v, h), 0) + new Set(CORNERS[c].hexes.map((h) => v.hexes[h].res)).size / 2;
const short = (hand: Bag, cost: Bag) => RES.reduce((n, r) => n + Math.max(0, cost[r] - hand[r]), 0);
/** What the seat saves for, and its resources from the one that it can best spare. */
function planOf(v: View, seat: number) {
  const hand = v.mine!.hand;
  const towns = townSites(v, seat).length > 0;
  const goals = [
    citySites(v, seat).length > 0 && COST.city,
    towns ? COST.town : roadSites(v, seat).length > 0 && COST.road,
    v.deck > 0 && COST.card,
  ].filter((g) => g !== false);
  const goal = goals.sort((a, b) => short(hand, a) - size(a) * 0.6 - (short(hand, b) - size(b) * 0.6))[0] ?? COST.card;
  const bySurplus = (h: Bag) => [...RES].sort((a, b) => h[b] - goal[b] - (h[a] - goal[a]));
  const helps = (give: Bag, get: Bag) => {
    const h = { ...hand };
    for (const r of RES) h[r] += get[r] - give[r];
    return short(h, goal) < short(hand, goal);
  };
  return { hand, towns, goal, bySurplus, helps };
}
export const greedy =
  (trades: boolean): Bot<Isles> =>
  (v, legal, { seat, forms, prompt, draw }) => {
    if (legal.length === 1 && (v.phase === 'roll' || v.current !== seat)) return legal[0];
    const { hand, towns, goal, bySurplus, helps } = planOf(v, seat);
    if (prompt === 'Discard half your hand') {
      const left = { ...hand },
        cards: Res[] = [];
      while (cards.length < size(hand) >> 1) {
        const r = bySurplus(left).filter((r) => left[r] > 0)[0];
        left[r]--;
        cards.push(r);
      }
      return { do: 'discard', cards };
    }
    if (legal.length === 0) return sample({ legal, forms }, draw);
    const score = (m: (typeof legal)[number]): number => {
      switch (m.do) {
        case 'found':
        case 'town':
        case 'city':
          return 100 + worth(v, m.at);
        case 'road':
          return (
            (towns && v.phase === 'main' && !prompt ? -50 : 5) +
            Math.max(
              ...EDGES[m.at].map((c) =>
                isFree(v, c)
                  ? 2 * worth(v, c)
                  : Math.max(0, ...CORNERS[c].near.filter((n) => isFree(v, n)).map((n) => worth(v, n))),
              ),
            )
          );
        case 'robber':
          return HEXES[m.at].corners.reduce((n, c) => {
            const b = v.corners[c];
            return n + (!b ? 0 : b.seat === seat ? -100 : pips(v, m.at) * openPoints(v, b.seat));
          }, 0);
        case 'rob':
          return openPoints(v, m.from);
        case 'name':
          return -v.bank[m.res] - hand[m.res];
        case 'play':
          return 50;
        case 'buy':
          return goal === COST.card || size(hand) > 7 ? 4 : -1;
        case 'bank':
          return hand[m.get] < goal[m.get] && hand[m.give] - rate(v, seat, m.give) >= goal[m.give] ? 2 : -1;
        case 'deal':
          return helps(v.bids[m.with]!.get, v.bids[m.with]!.give) ? 60 : -1;
        case 'accept':
          return trades && helps(v.offer!.get, v.offer!.give) ? 1 : -1;
        default:
          return 0;
      }
    };
    const scored = legal.map((m) => ({ m, n: score(m) + draw(0, 99) / 1000 }));
    const best = scored.reduce((a, b) => (b.n > a.n ? b : a));
    const [give, get] = [bySurplus(hand)[0], bySurplus(hand)[4]];
    if (
      trades &&
      v.current === seat &&
      v.phase === 'main' &&
      !prompt &&
      best.n < 3 &&
      v.offersMade === 0 &&
      hand[give] > goal[give] &&
      hand[get] < goal[get]
    )
      return { do: 'offer', give: [give], get: [get] };
    return best.m;
  };

/** On its own turn it closes a good deal at once. On another's it bids spare cards for the last one that it lacks. */
export const trader: OutOfTurnBot<Isles> = {
  decide: greedy(true),
  outOfTurn(v, legal, { seat, setup }) {
    const { hand, goal, bySurplus, helps } = planOf(v, seat);
    if (v.current === seat)
      return legal.find((m) => m.do === 'deal' && helps(v.bids[m.with]!.get, v.bids[m.with]!.give));
    const [give, get] = [bySurplus(hand)[0], bySurplus(hand)[4]];
    const nearlyWon = openPoints(v, v.current) >= setup.goal - 2;
    if (nearlyWon || short(hand, goal) !== 1 || hand[give] <= goal[give]) return undefined;
    // A seat with few cards has none to spare, and one that has made an offer has had its answer.
    if (v.players[v.current].hand < 4 || v.offersMade > 0) return undefined;
    const spare = RES.filter((r) => hand[r] > goal[r]).slice(0, 2);
    return { do: 'bid', give: spare, get: [get] };
  },
};
