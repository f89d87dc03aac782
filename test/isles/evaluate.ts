import type { Game } from 'turnlog';
import { bag, CORNERS, RES, size } from './board.ts';
import { points, roadLength, seatsOf, townSites } from './rules.ts';
import type { Isles, State } from './types.ts';

export const pips = (s: State, h: number) => (s.hexes[h].res ? 6 - Math.abs(7 - s.hexes[h].token) : 0);
function strength(s: State, seat: number): number {
  const { hand, cards, fresh, knights } = s.players[seat];
  const yields = bag();
  for (const [c, b] of s.corners.entries())
    for (const h of b?.seat === seat ? CORNERS[c].hexes : [])
      yields[s.hexes[h].res ?? 'ore'] += pips(s, h) * (b!.city ? 2 : 1) * (h === s.robber ? 0.7 : 1);
  const land = RES.reduce((n, r) => n + yields[r] + 2 * Math.sqrt(yields[r]), 0);
  const site = Math.max(0, ...townSites(s, seat).map((c) => CORNERS[c].hexes.reduce((n, h) => n + pips(s, h), 4)));
  const held = 1.4 * Math.min(size(hand), 8) + 4 * [...cards, ...fresh].filter((c) => c !== 'point').length;
  return 10 * points(s, seat) + 1.3 * land + 0.5 * site + held + 3 * knights + roadLength(s, seat);
}
/** A seat's strength, less a quarter of each other seat's. */
export const evaluate: Game<Isles>['evaluate'] = (s, seat) =>
  seatsOf(s).reduce((n, p) => n + strength(s, p) * (p === seat ? 1 : -0.25), 0);
