/** The game as text: a window on the board, with the team beside it. */
import type { DeepReadonly, Span } from '../../contract/index.js';
import { samePoint } from './cells.js';
import { OPTION_KEYS, selectedKnight } from './keys.js';
import type { Effect, KnightMove } from './moves.js';
import type { Point } from './setup.js';
import { type Knight, knightAt } from './state.js';
import { inspect, type Inspected, type View as MutableView } from './view.js';

type View = DeepReadonly<MutableView>;
type ScreenLine = Span[];

const EFFECTS: Readonly<Record<Effect, Required<Span>>> = {
  forbidden: { text: 'x', tone: 'red' },
  unknown: { text: '?', tone: 'grey' },
  deadly: { text: '!', tone: 'inverse' },
  costly: { text: '$', tone: 'yellow' },
  teleport: { text: '>', tone: 'blue' },
  free: { text: '+', tone: 'green' },
};

const LETTERS = { ordinary: 'K', eater: 'E', builder: 'B', jumper: 'J' };
const CELL_WIDTH = 3;
const PANEL_WIDTH = 33;

function glyphOf(cell: Inspected | undefined): Span {
  if (!cell) return { text: '' };
  if (cell.spent)
    return { text: `~${cell.inTurns ?? ''}`, tone: cell.inTurns !== null && cell.inTurns <= 3 ? 'red' : 'grey' };
  switch (cell.kind) {
    case 'floor':
      return { text: ' .', tone: 'grey' };
    case 'start':
      return { text: ' S' };
    case 'wall':
      return { text: '###' };
    case 'lair':
      return { text: ' L', tone: 'bold' };
    case 'edible':
      return { text: '%%%', tone: 'yellow' };
    case 'hole':
      return { text: `o${cell.size}`, tone: 'magenta' };
    case 'mine':
      return { text: '**', tone: 'red' };
    case 'teleport':
      return { text: ' T', tone: 'blue' };
    case 'dentist':
    case 'brickyard':
      return { text: `${cell.kind[0]}${cell.stock! > 9 ? '…' : cell.stock}`, tone: 'cyan' };
  }
}

/** A cell is three characters wide. The third shows the effect of moving there. */
function drawCell(
  view: View,
  at: Point,
  selected: Readonly<Knight> | undefined,
  moves: readonly Readonly<KnightMove>[],
): ScreenLine {
  const knight = knightAt(view.knights, at);
  const glyph: Span = knight
    ? { text: `${LETTERS[knight.kind]}${knight.number}`, tone: knight === selected ? 'inverse' : 'bold' }
    : glyphOf(inspect(view, at));
  const move = moves.find((one) => samePoint(one, at));
  if (!move) return [glyph, { text: ' '.repeat(CELL_WIDTH - glyph.text.length) }];
  return [
    { ...glyph, text: (glyph.text.startsWith('~') && glyph.text.length > 2 ? '~' : glyph.text).slice(0, 2).padEnd(2) },
    EFFECTS[move.effect],
  ];
}

/** The coordinates of a window of at most `room` cells, with `centre` as near its middle as the map allows. */
function windowOn(size: number, room: number, centre: number): number[] {
  const length = Math.max(1, Math.min(size, room));
  const first = Math.max(0, Math.min(centre - Math.floor(length / 2), size - length));
  return Array.from({ length }, (_, index) => first + index);
}

function teamLine(knight: Readonly<Knight>, selected: Readonly<Knight> | undefined): ScreenLine {
  const { number, kind, status, load, max, x, y } = knight;
  const carries = kind === 'eater' || kind === 'builder' ? `${load}/${max}` : '';
  const where = { waiting: 'waiting', board: `at ${x},${y}`, lair: 'in the lair', dead: 'dead' }[status];
  const tone =
    knight === selected ? 'bold' : ({ waiting: 'grey', board: undefined, lair: 'green', dead: 'red' } as const)[status];
  return [
    {
      text: `${knight === selected ? '>' : ' '} ${LETTERS[kind]}${number} ${`${kind} ${carries}`.padEnd(13)} ${where}`,
      tone,
    },
  ];
}

function moveLines(moves: readonly Readonly<KnightMove>[]): ScreenLine[] {
  const shown = ({ effect }: Readonly<KnightMove>): Span => ({
    ...EFFECTS[effect],
    text: `${EFFECTS[effect].text} ${effect}`.padEnd(12),
  });
  const header = moves.some(({ short }) => short)
    ? [[{ text: '        jump        with Shift', tone: 'grey' } as const]]
    : [[]];
  const rows = moves
    .filter(({ short }) => !short)
    .map(({ direction }) => [
      { text: `  ${direction.padEnd(6)}` },
      ...moves.filter((move) => move.direction === direction).map(shown),
    ]);
  return [...header, ...rows];
}

function panel(
  view: View,
  selected: Readonly<Knight> | undefined,
  moves: readonly Readonly<KnightMove>[],
): ScreenLine[] {
  const inLair = view.knights.filter(({ status }) => status === 'lair').length;
  const alive = view.knights.filter(({ status }) => status !== 'dead').length;
  const options = Object.entries(OPTION_KEYS).map(([name, key]): ScreenLine => {
    const on = view.options[name as keyof View['options']];
    return [{ text: `  ${key} [${on ? 'x' : ' '}] ${name}`, tone: 'grey' }];
  });
  const stores = view.producing
    .filter(({ nextIn }) => nextIn !== null)
    .map((store): ScreenLine => [
      { text: `  ${inspect(view, store)!.kind} ${store.x},${store.y}: +1 in ${store.nextIn}`, tone: 'cyan' },
    ]);
  return [
    [{ text: `Turn ${view.turn}, ${alive} alive, lair ${inLair} of ${view.need}`, tone: 'bold' }],
    ...view.knights.map((knight) => teamLine(knight, selected)),
    ...(view.phase === 'playing' ? [...moveLines(moves), [], ...options, ...stores] : []),
  ];
}

/** The screen, within this many columns and rows. */
export function screen(
  view: View,
  { selected: number, columns, rows }: { selected?: number | undefined; columns: number; rows: number },
): ScreenLine[] {
  const selected = selectedKnight(view, number);
  const centre = selected ?? view.knights.find(({ status }) => status === 'lair') ?? view.knights[0]!;
  const moves = view.moves.filter(({ knight }) => knight === selected?.number);
  const xs = windowOn(view.width, Math.floor((columns - PANEL_WIDTH - 2) / CELL_WIDTH), centre.x);
  const ys = windowOn(view.height, rows - 2, centre.y);

  // The frame is dotted where the map goes on.
  const frame = (text: string): Span => ({ text, tone: 'grey' });
  const edge = (goesOn: boolean): string => (goesOn ? '┄' : '─').repeat(xs.length * CELL_WIDTH);
  const side = (goesOn: boolean): Span => frame(goesOn ? '┆' : '│');
  const board: ScreenLine[] = [
    [frame(`┌${edge(ys[0]! > 0)}┐`)],
    ...ys.map((y) => [
      side(xs[0]! > 0),
      ...xs.flatMap((x) => drawCell(view, { x, y }, selected, moves)),
      side(xs.at(-1)! < view.width - 1),
    ]),
    [frame(`└${edge(ys.at(-1)! < view.height - 1)}┘`)],
  ];
  const beside = panel(view, selected, moves);
  const gap = [{ text: ' '.repeat(xs.length * CELL_WIDTH + 2) }];
  return Array.from({ length: Math.min(rows, Math.max(board.length, beside.length)) }, (_, row) => [
    ...(board[row] ?? gap),
    { text: ' ' },
    ...(beside[row] ?? []),
  ]);
}

/** The screen as plain text. */
export function render(view: View): string {
  return screen(view, { columns: 80, rows: 20 })
    .map((line) =>
      line
        .map(({ text }) => text)
        .join('')
        .trimEnd(),
    )
    .join('\n');
}
