import type { JSX } from 'preact';
import type { DeepReadonly } from '#core';
import { inspect, isOnMap, type Knight, type Point, type View } from '#core/games/knights';
import { Dragon, KnightPicture, Skull } from './pictures.js';

interface Props {
  readonly view: DeepReadonly<View>;
  readonly selected: Readonly<Knight> | undefined;
  readonly inspected: Point | undefined;
  readonly onSelect: (knight: number) => void;
}

const STATUSES = { waiting: 'waiting', board: '', lair: 'in the lair', dead: 'dead' };

function loadOf({ kind, load, max }: Readonly<Knight>): string {
  return kind === 'eater' || kind === 'builder' ? `${load}/${max} ${kind === 'eater' ? 'teeth' : 'bricks'}` : '';
}

function describeCell(view: DeepReadonly<View>, at: Point): string {
  const cell = inspect(view, at);
  if (!cell) return isOnMap(view, at) ? 'not seen yet' : 'off the map';
  const name = cell.kind === 'edible' ? 'edible wall' : cell.kind === 'hole' ? `hole of size ${cell.size}` : cell.kind;
  if ('capacity' in cell)
    return `${name}, ${cell.stock} of ${cell.capacity}${cell.inTurns === null ? '' : `, one more in ${cell.inTurns}`}`;
  return cell.spent ? `spent ${name}${cell.inTurns === null ? '' : `, back in ${cell.inTurns}`}` : name;
}

/** The five knights, and the figures of the game. */
export function TeamBar({ view, selected, inspected, onSelect }: Props): JSX.Element {
  const having = (wanted: Knight['status']): number => view.knights.filter(({ status }) => status === wanted).length;
  const [alive, inLair] = [view.knights.length - having('dead'), having('lair')];
  const figures = {
    Alive: alive,
    'In the lair': inLair,
    'Still needed': Math.max(0, view.need - inLair),
    Turn: view.turn,
  };
  return (
    <aside class="team" aria-label="The team">
      <div class="knights">
        {view.knights.map((knight) => (
          <button
            key={knight.number}
            class={knight.status === 'waiting' ? 'waiting' : ''}
            aria-pressed={knight === selected}
            aria-label={`Knight ${knight.number}, ${knight.kind} ${loadOf(knight)} ${STATUSES[knight.status]}`}
            onClick={() => onSelect(knight.number)}
          >
            <svg viewBox="0 0 50 50">
              {knight.status === 'dead' ? (
                <Skull />
              ) : knight.status === 'lair' ? (
                <Dragon />
              ) : (
                <KnightPicture {...knight} />
              )}
            </svg>
            <span>
              <b>{knight.kind}</b>
              {loadOf(knight) && <span>{loadOf(knight)}</span>}
              <i>{STATUSES[knight.status]}</i>
            </span>
          </button>
        ))}
      </div>
      <dl>
        <div>
          <dt>Selected</dt>
          <dd>
            {selected
              ? [`${selected.kind} ${selected.number}`, loadOf(selected), `at ${selected.x},${selected.y}`]
                  .filter(Boolean)
                  .join(', ')
              : 'nobody'}
          </dd>
        </div>
        <div>
          <dt>Inspected</dt>
          <dd>
            {inspected ? `${inspected.x},${inspected.y}: ${describeCell(view, inspected)}` : 'right-click a cell'}
          </dd>
        </div>
        {Object.entries(figures).map(([name, value]) => (
          <div key={name} class="figure">
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </aside>
  );
}
