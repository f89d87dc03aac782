import type { Game } from 'turnlog';
import { type Bag, cardsOf, CORNERS, EDGES, HEXES, NAMES, PORT_EDGES } from './board.ts';
import { openPoints } from './rules.ts';
import type { Isles } from './types.ts';
const list = (b: Bag) => cardsOf(b).join(' ') || 'nothing';
export const label: Game<Isles>['label'] = (m) =>
  'get' in m ? `${m.do} ${String(m.give)} for ${String(m.get)}` : Object.values(m).join(' ');
export const describe: Game<Isles>['describe'] = (e) => {
  const who = 'seat' in e && e.seat !== null ? NAMES[e.seat] : 'Nobody';
  switch (e.type) {
    case 'dealt':
      return 'The island is dealt.';
    case 'rolled':
      return `${who} rolls ${e.dice[0] + e.dice[1]}.`;
    case 'gained':
    case 'paid':
    case 'discarded':
      return `${who} ${e.type} ${list(e.cards)}.`;
    case 'built':
      return `${who} builds a ${e.what} at ${e.at}.`;
    case 'robberMoved':
      return `${who} moves the robber to ${e.at}.`;
    case 'stole':
      return `${who} steals ${e.res ?? 'a card'} from ${NAMES[e.from]}.`;
    case 'gave':
      return `${who} gives ${NAMES[e.to]} ${list(e.cards)}.`;
    case 'bought':
    case 'played':
      return `${who} ${e.type} ${e.card ?? 'a card'}.`;
    case 'offered':
    case 'bid':
      return `${who} would give ${list(e.give)} for ${list(e.get)}.`;
    case 'declined':
      return `${who} declines.`;
    case 'awarded':
      return `${who} has the ${e.prize === 'army' ? 'largest army' : 'longest road'}.`;
    default:
      return '';
  }
};
const FILL = { brick: '#c8643c', wood: '#3c8c46', wool: '#a0d264', grain: '#f0c83c', ore: '#96a0aa' };
const COLOUR = ['#d22', '#26d', '#fff', '#f80'];
export const picture: Game<Isles>['picture'] = (v, { h, choices }) => {
  const legal = choices.flatMap((c) => c.legal);
  const pick = (kinds: string[], at: number) => legal.find((m) => kinds.includes(m.do) && 'at' in m && m.at === at);
  const X = (p: { x: number }) => 200 + p.x * 31,
    Y = (p: { y: number }) => 165 + p.y * 18;
  return h(
    'svg',
    { viewBox: '0 0 400 440', 'text-anchor': 'middle', 'font-size': 13 },
    v.hexes.map(({ res, token }, i) =>
      h(
        'g',
        { decision: pick(['robber'], i) },
        h('polygon', {
          points: HEXES[i].corners.map((c) => `${X(CORNERS[c])},${Y(CORNERS[c])}`).join(' '),
          fill: res ? FILL[res] : '#e6d7aa',
          stroke: '#654',
        }),
        h('text', { x: X(HEXES[i]), y: Y(HEXES[i]) + 4, fill: '#000' }, `${token || ''}${i === v.robber ? ' ☠' : ''}`),
      ),
    ),
    v.ports.map((port, i) => {
      const [a, b] = EDGES[PORT_EDGES[i]].map((c) => CORNERS[c]);
      return h('text', { x: 200 + (a.x + b.x) * 17.8, y: 169 + (a.y + b.y) * 10.2, 'font-size': 10 }, port);
    }),
    EDGES.map(([a, b], e) => {
      const seat = v.roads[e],
        decision = pick(['road'], e);
      return (
        (seat !== null || !!decision) &&
        h('line', {
          decision,
          x1: X(CORNERS[a]),
          y1: Y(CORNERS[a]),
          x2: X(CORNERS[b]),
          y2: Y(CORNERS[b]),
          stroke: seat === null ? '#0006' : COLOUR[seat],
          'stroke-width': 7,
        })
      );
    }),
    CORNERS.map((c, i) => {
      const b = v.corners[i],
        decision = pick(['found', 'town', 'city'], i);
      return (
        (!!b || !!decision) &&
        h('circle', {
          decision,
          cx: X(c),
          cy: Y(c),
          r: b?.city ? 11 : 7,
          fill: b ? COLOUR[b.seat] : '#0006',
          stroke: '#000',
        })
      );
    }),
    v.players.map((p, i) =>
      h(
        'text',
        { x: 200, y: 350 + 16 * i },
        `${NAMES[i]}: ${openPoints(v, i)} points, ${p.hand} resources, ${p.cards} cards, ${p.knights} knights`,
      ),
    ),
    v.mine &&
      h('text', { x: 200, y: 425 }, `Yours: ${list(v.mine.hand)}; ${[...v.mine.cards, ...v.mine.fresh].join(' ')}`),
  );
};
