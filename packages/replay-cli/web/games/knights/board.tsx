/** A window on the map. It is drawn from the view, and a cell that has not been seen has no element at all. */
import type { JSX } from 'preact';
import {
  cellOnMap,
  type Effect,
  inspect,
  isOnMap,
  type Knight,
  knightAt,
  type KnightMove,
  type Point,
  type Setup,
  type View,
} from '#core/games/knights';
import type { DeepReadonly } from '#core/json';
import { type Looks, usePointer, useReach } from './looking.js';
import { CELL, CellPicture, Floor, KnightPicture, OffMap } from './pictures.js';
import { describeCell } from './team-bar.js';

/** Each effect's dot has a sign as well as a colour. */
export const DOTS: Record<Effect, readonly [colour: string, sign: string]> = {
  free: ['#1a7f45', '+'],
  costly: ['#f2c21b', '$'],
  teleport: ['#2a63c4', '»'],
  unknown: ['#6b707a', '?'],
  deadly: ['#000', '!'],
  forbidden: ['#d0342c', '×'],
};

interface BoardProps {
  readonly view: DeepReadonly<View>;
  readonly centre: Point;
  readonly selected?: number | undefined;
  readonly inspected?: Point | undefined;
  readonly onSelect?: (knight: Readonly<Knight>) => void;
  readonly onMove?: (move: Readonly<KnightMove>) => void;
  readonly looks?: Looks;
  /** For the referee: the setup, whose unseen cells are drawn dimly. */
  readonly whole?: DeepReadonly<Setup> | undefined;
}

const placeAt = ({ x, y }: Point): string => `translate(${x * CELL} ${y * CELL})`;

function Badge({
  x,
  y,
  fill,
  children,
}: Point & { readonly fill: string; readonly children: string | number }): JSX.Element {
  const width = 8 + 7 * String(children).length;
  return (
    <g>
      <rect x={x - width} y={y} width={width} height="16" rx="8" fill={fill} />
      <text x={x - width / 2} y={y + 12} class="numeral small" fill="#fff">
        {children}
      </text>
    </g>
  );
}

function Mark({ at, colour }: { readonly at: Point; readonly colour: string }): JSX.Element {
  return <rect class="mark" transform={placeAt(at)} x="2" y="2" width="46" height="46" stroke={colour} />;
}

function Square({ view, at, whole }: Pick<BoardProps, 'view' | 'whole'> & { readonly at: Point }): JSX.Element | null {
  if (!isOnMap(view, at))
    return (
      <g transform={placeAt(at)}>
        <OffMap />
      </g>
    );
  const cell = inspect(view, at);
  if (!cell)
    return whole ? (
      <g transform={placeAt(at)} opacity="0.55" data-unseen>
        <Floor />
        <CellPicture cell={cellOnMap(whole, at)!} />
      </g>
    ) : null;
  // With no time shown, a spent cell looks like the floor that it is.
  const shown = !cell.spent || cell.inTurns !== null;
  return (
    <g transform={placeAt(at)} data-cell={`${at.x},${at.y}`} data-kind={cell.spent ? 'floor' : cell.kind}>
      <Floor />
      {shown && (
        <g opacity={cell.spent ? 0.22 : 1}>
          <CellPicture cell={cell} />
        </g>
      )}
      {cell.stock !== undefined && (
        <Badge x={49} y={33} fill="#26232b">
          {cell.stock}
        </Badge>
      )}
      {cell.inTurns !== null && <Badge x={49} y={1} fill="#7a4fb0">{`↻${cell.inTurns}`}</Badge>}
    </g>
  );
}

export function Board({ view, centre, selected, inspected, onSelect, onMove, looks, whole }: BoardProps): JSX.Element {
  const cells = useReach();
  const side = 2 * cells + 1;
  const corner = { x: centre.x - cells, y: centre.y - cells };
  const target = inspected && view.teleports[`${inspected.x},${inspected.y}`];
  const squares = Array.from({ length: side * side }, (_, index) => ({
    x: corner.x + (index % side),
    y: corner.y + Math.floor(index / side),
  }));

  return (
    <svg
      class={looks ? 'board played' : 'board'}
      data-moves
      role="group"
      aria-label="The labyrinth"
      viewBox={`${corner.x * CELL} ${corner.y * CELL} ${side * CELL} ${side * CELL}`}
      {...usePointer(centre, looks)}
    >
      {squares.map((at) => (
        <Square key={`${at.x},${at.y}`} view={view} at={at} whole={whole} />
      ))}
      {view.knights
        .filter(({ status }) => status === 'board')
        .map((knight) => (
          <g
            key={`knight ${knight.number}`}
            class="piece"
            role="img"
            aria-label={`Knight ${knight.number} at ${knight.x},${knight.y}`}
            transform={placeAt(knight)}
            onClick={() => onSelect?.(knight)}
          >
            <rect
              x="1.5"
              y="1.5"
              width="47"
              height="47"
              rx="7"
              fill={knight.number === selected ? '#ffe27a99' : 'transparent'}
              stroke={knight.number === selected ? '#b8860b' : 'none'}
              stroke-width="3"
            />
            <KnightPicture {...knight} />
          </g>
        ))}
      {inspected && <Mark at={inspected} colour="#e9407a" />}
      {target && <Mark at={target} colour={DOTS.teleport[0]} />}
      {onMove &&
        view.moves
          .filter((move) => move.knight === selected && !knightAt(view.knights, move))
          .map((move) => (
            <g
              key={move.decision}
              class={`dot ${move.effect}`}
              role="button"
              aria-label={`${move.decision}: ${move.effect}`}
              data-meaning={move.decision}
              transform={placeAt(move)}
              onClick={() => onMove(move)}
            >
              {move.effect !== 'forbidden' && <rect width={CELL} height={CELL} fill="transparent" />}
              <circle cx="12" cy="38" r="10" fill={DOTS[move.effect][0]} stroke="#fff" stroke-width="2" />
              <text x="12" y="43" class="numeral" fill={move.effect === 'costly' ? '#000' : '#fff'}>
                {DOTS[move.effect][1]}
              </text>
              <title>{`${move.effect}: ${describeCell(view, move)}`}</title>
            </g>
          ))}
    </svg>
  );
}
