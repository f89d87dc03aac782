import type { Game } from 'turnlog';
import { cardsOf, CORNERS, EDGES, HEXES, NAMES, PORT_EDGES } from './board.ts';
import { openPoints } from './rules.ts';
import type { Isles } from './types.ts';
import { list } from './words.ts';

const FILL = { brick: '#dd8a66', wood: '#5fa868', wool: '#b9e08a', grain: '#f0c83c', ore: '#aab3bc' };
const COLOUR = ['#d22', '#26d', '#fff', '#f80'];
const X = (p: { x: number }) => 200 + p.x * 31;
const Y = (p: { y: number }) => 175 + p.y * 18;
const TOWN = 'M-7 7V-2L0-9l7 7v9z';
const CITY = 'M-11 9V-5l6-7 6 7v3h10V9z';

export const picture: Game<Isles>['picture'] = (v, { h, choices }) => {
  const legal = choices.flatMap((c) => c.legal);
  const pick = (kinds: string[], at: number) => legal.find((m) => kinds.includes(m.do) && 'at' in m && m.at === at);
  const at = (p: { x: number; y: number }) => `translate(${X(p)} ${Y(p)})`;
  /** A place to build, with room for a finger. */
  const site = (decision: (typeof legal)[number] | undefined, p: { x: number; y: number }, r: number) =>
    decision &&
    h(
      'g',
      { decision, transform: at(p) },
      h('circle', { r: 14, fill: 'none' }),
      h('circle', { r, fill: '#fff8', stroke: '#000', 'stroke-dasharray': '3 2' }),
    );
  const ports = v.ports.map((port, i) => {
    const [a, b] = EDGES[PORT_EDGES[i]].map((c) => CORNERS[c]);
    const land = HEXES[a.hexes.find((hex) => b.hexes.includes(hex))!];
    const sea = { x: 0.85 * (a.x + b.x) - 0.7 * land.x, y: 0.85 * (a.y + b.y) - 0.7 * land.y };
    return [
      h('polyline', { points: [a, sea, b].map((p) => `${X(p)},${Y(p)}`).join(' '), fill: 'none', stroke: '#654' }),
      h(
        'g',
        { transform: at(sea) },
        h('title', {}, `A port for ${port === 'any' ? 'any resource' : port}`),
        h('circle', { r: 11, fill: port === 'any' ? '#fff' : FILL[port], stroke: '#654' }),
        h('text', { y: 3.5, 'font-size': 10 }, port === 'any' ? '3:1' : '2:1'),
      ),
    ];
  });
  const hexes = v.hexes.map(({ res, token }, i) =>
    h(
      'g',
      { decision: pick(['robber'], i) },
      h('polygon', {
        points: HEXES[i].corners.map((c) => `${X(CORNERS[c])},${Y(CORNERS[c])}`).join(' '),
        fill: res ? FILL[res] : '#e6d7aa',
        stroke: '#654',
      }),
      h(
        'g',
        { transform: at(HEXES[i]) },
        i === v.robber && h('circle', { r: 20, fill: '#222' }),
        h('text', { y: -1, 'font-size': 16, 'font-weight': 700, fill: i === v.robber ? '#fff' : '#000' }, token || ''),
        h(
          'text',
          { y: 11, 'font-size': 10, fill: i === v.robber ? '#fff' : '#000' },
          i === v.robber ? 'robber' : (res ?? 'desert'),
        ),
      ),
    ),
  );
  const roads = EDGES.map((ends, e) => {
    const [[a, b], seat] = [ends.map((c) => CORNERS[c]), v.roads[e]];
    if (seat === null) return site(pick(['road'], e), { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, 6);
    const line = { x1: X(a), y1: Y(a), x2: X(b), y2: Y(b) };
    return [
      h('line', { ...line, stroke: '#000', 'stroke-width': 7 }),
      h('line', { ...line, stroke: COLOUR[seat], 'stroke-width': 5 }),
    ];
  });
  const corners = CORNERS.map((c, i) => {
    const b = v.corners[i];
    return [
      site(pick(['found', 'town'], i), c, 8),
      site(pick(['city'], i), c, 14),
      b &&
        h('path', {
          d: b.city ? CITY : TOWN,
          transform: at(c),
          fill: COLOUR[b.seat],
          stroke: '#000',
          'pointer-events': 'none',
        }),
    ];
  });
  const termsOf = (seat: number) => {
    const terms = seat === v.current && v.offer?.waiting.length ? v.offer : v.bids[seat];
    return terms && `offers ${list(terms.give)} for ${list(terms.get)}`;
  };
  const players = v.players.map((p, i) =>
    h(
      'g',
      { transform: `translate(12 ${364 + 18 * i})`, 'font-weight': i === v.current ? 700 : 400 },
      h('path', { d: TOWN, fill: COLOUR[i], stroke: '#000' }),
      h(
        'text',
        { x: 14, y: 5 },
        `${NAMES[i]}: points ${openPoints(v, i)}, ${termsOf(i) ?? `resources ${p.hand}, cards ${p.cards}, knights ${p.knights}`}`,
      ),
    ),
  );
  const hand = v.mine ? cardsOf(v.mine.hand) : [];
  const held = v.mine ? [...v.mine.cards, ...v.mine.fresh] : [];
  const cards = [
    ...hand.map((item) => ({ item, name: item, fill: FILL[item] })),
    ...held.map((name) => ({ item: undefined, name, fill: '#dcc8f0' })),
  ].map(({ item, name, fill }, i) =>
    h(
      'g',
      { item, transform: `translate(${25 + 50 * (i % 8)} ${450 + 36 * Math.floor(i / 8)})` },
      h('rect', { x: -23, y: -16, width: 46, height: 32, rx: 5, fill }),
      h('text', { y: 4, 'font-size': name.length > 6 ? 9 : 13 }, name),
    ),
  );
  return h(
    'svg',
    { viewBox: `0 0 400 ${434 + 36 * Math.max(1, Math.ceil(cards.length / 8))}`, 'font-size': 13 },
    h(
      'g',
      { 'text-anchor': 'middle', fill: '#000' },
      h('rect', { width: 400, height: 350, rx: 10, fill: '#a9d3ee' }),
      ports,
      hexes,
      roads,
      corners,
      cards,
    ),
    players,
  );
};
