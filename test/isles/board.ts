// Fixed geometry: 19 hexes, 54 corners, 72 edges, 9 harbour sites. Integer coordinates only.
export const RES = ['brick', 'wood', 'wool', 'grain', 'ore'] as const;
export type Res = (typeof RES)[number];
export type Bag = Record<Res, number>;
export type Dev = 'knight' | 'point' | 'roads' | 'plenty' | 'monopoly';
export const times = <T>(n: number, item: T): T[] => Array.from({ length: n }, () => item);
export const bag = (cards: readonly Res[] = []): Bag => {
  const b = { brick: 0, wood: 0, wool: 0, grain: 0, ore: 0 };
  for (const card of cards) b[card]++;
  return b;
};
export const cardsOf = (b: Bag): Res[] => RES.flatMap((r) => times(b[r], r));
export const size = (b: Bag) => b.brick + b.wood + b.wool + b.grain + b.ore;
export const covers = (b: Bag, cost: Bag) => RES.every((r) => b[r] >= cost[r]);
export const COST = {
  road: bag(['brick', 'wood']),
  town: bag(['brick', 'wood', 'wool', 'grain']),
  city: bag(['grain', 'grain', 'ore', 'ore', 'ore']),
  card: bag(['wool', 'grain', 'ore']),
};
export const TERRAIN: (Res | null)[] = [
  ...times<Res>(3, 'brick'),
  ...times<Res>(4, 'wood'),
  ...times<Res>(4, 'wool'),
  ...times<Res>(4, 'grain'),
  ...times<Res>(3, 'ore'),
  null,
];
export const TOKENS = [5, 2, 6, 3, 8, 10, 9, 12, 11, 4, 8, 10, 9, 4, 5, 6, 3, 11];
export const PORTS: (Res | 'any')[] = [...RES, 'any', 'any', 'any', 'any'];
export const DECK: Dev[] = [
  ...times<Dev>(14, 'knight'),
  ...times<Dev>(5, 'point'),
  'roads',
  'roads',
  'plenty',
  'plenty',
  'monopoly',
  'monopoly',
];
const SPIRAL = [
  [0, -2],
  [-1, -1],
  [-2, 0],
  [-2, 1],
  [-2, 2],
  [-1, 2],
  [0, 2],
  [1, 1],
  [2, 0],
  [2, -1],
  [2, -2],
  [1, -2],
  [0, -1],
  [-1, 0],
  [-1, 1],
  [0, 1],
  [1, 0],
  [1, -1],
  [0, 0],
];
export const CORNERS: { x: number; y: number; hexes: number[]; edges: number[]; near: number[] }[] = [];
export const EDGES: [number, number][] = [];
export const HEXES = SPIRAL.map(([q, r], hex) => {
  const [x, y] = [2 * q + r, 3 * r];
  const corners = [
    [0, -2],
    [1, -1],
    [1, 1],
    [0, 2],
    [-1, 1],
    [-1, -1],
  ].map(([dx, dy]) => {
    let at = CORNERS.findIndex((c) => c.x === x + dx && c.y === y + dy);
    if (at < 0) at = CORNERS.push({ x: x + dx, y: y + dy, hexes: [], edges: [], near: [] }) - 1;
    CORNERS[at].hexes.push(hex);
    return at;
  });
  corners.forEach((a, i) => {
    const b = corners[(i + 1) % 6];
    if (CORNERS[a].near.includes(b)) return;
    const edge = EDGES.push([a, b]) - 1;
    CORNERS[a].near.push(b);
    CORNERS[b].near.push(a);
    CORNERS[a].edges.push(edge);
    CORNERS[b].edges.push(edge);
  });
  return { x, y, corners };
});
const onCoast = (e: number) =>
  CORNERS[EDGES[e][0]].hexes.filter((h) => CORNERS[EDGES[e][1]].hexes.includes(h)).length === 1;
const coast = [EDGES.findIndex((_, e) => onCoast(e))];
while (coast.length < 30)
  coast.push(
    EDGES[coast[coast.length - 1]].flatMap((c) => CORNERS[c].edges).filter((e) => onCoast(e) && !coast.includes(e))[0],
  );
export const PORT_EDGES = [0, 3, 7, 10, 13, 17, 20, 23, 27].map((i) => coast[i]);
export const NAMES = ['Ann', 'Bob', 'Cyd', 'Dee'];
