import type { Game } from 'turnlog';
import { EDGES, RES, size } from './board.ts';
import type { Isles, State } from './types.ts';
const pieces = (s: State, seat: number, city: boolean) =>
  s.corners.filter((c) => c?.seat === seat && c.city === city).length;
export const invariants: Game<Isles>['invariants'] = {
  'there are 19 of each resource': (s) => RES.every((r) => s.players.reduce((n, p) => n + p.hand[r], s.bank[r]) === 19),
  'no pile is negative': (s) => RES.every((r) => s.bank[r] >= 0 && s.players.every((p) => p.hand[r] >= 0)),
  'there are 25 development cards': (s) =>
    s.phase === 'deal' ||
    s.players.reduce((n, p) => n + p.cards.length + p.fresh.length, s.deck.length + s.spent.length) === 25,
  'towns keep their distance': (s) => EDGES.every(([a, b]) => !s.corners[a] || !s.corners[b]),
  'pieces are limited': (s) =>
    s.players.every(
      (_, p) => pieces(s, p, false) <= 5 && pieces(s, p, true) <= 4 && s.roads.filter((r) => r === p).length <= 15,
    ),
  'the largest army is the largest': (s) =>
    s.players.every((p) => (s.army === null ? p.knights < 3 : p.knights <= s.players[s.army].knights)),
  'the longest road has five pieces': (s) => s.longest === null || s.roads.filter((r) => r === s.longest).length >= 5,
};
export const properties: Game<Isles>['properties'] = {
  'a discard is half, rounded down': ({ before, events }) =>
    events.every((e) => e.type !== 'discarded' || size(e.cards) === size(before.players[e.seat].hand) >> 1),
  'one card a turn': ({ before, events }) => !before.playedCard || events.every((e) => e.type !== 'played'),
  'the robber moves': ({ before, events }) => events.every((e) => e.type !== 'robberMoved' || e.at !== before.robber),
};
export const sometimes: Game<Isles>['sometimes'] = {
  'somebody has 10 open points': ({ after: s }) =>
    s.players.some(
      (_, p) => pieces(s, p, false) + 2 * pieces(s, p, true) + (s.army === p ? 2 : 0) + (s.longest === p ? 2 : 0) >= 10,
    ),
  'a fourth city': ({ after: s }) => s.players.some((_, p) => pieces(s, p, true) === 4),
  'largest army changes hands': ({ before, after }) => before.army !== null && after.army !== before.army,
  'longest road changes hands': ({ before, after }) =>
    before.longest !== null && after.longest !== null && after.longest !== before.longest,
  'a town cuts the longest road': ({ before, after, events }) =>
    before.longest !== after.longest && events.some((e) => e.type === 'built' && e.what === 'town'),
  'two seats discard at once': ({ events }) => events.filter((e) => e.type === 'discarded').length >= 2,
  'the bank runs out of something': ({ after }) => RES.some((r) => after.bank[r] === 0),
  'the deck runs out': ({ after }) => after.phase !== 'deal' && after.deck.length === 0,
  'a deal is struck': ({ decision }) => decision?.do === 'deal',
};
