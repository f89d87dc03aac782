import type { JSX } from 'preact';
import { count } from '#core/games';
import { inspect, isOnMap, type Knight, type Point, type View } from '#core/games/knights';
import type { DeepReadonly } from '#core/json';
import { Dragon, KnightPicture, NumberTag, Skull } from './pictures.js';

interface Props {
  readonly view: DeepReadonly<View>;
  readonly selected: Readonly<Knight> | undefined;
  readonly onSelect: (knight: number) => void;
}

const MAY_BREAK = '\u200B';

const STATUSES = { waiting: 'waiting', board: '', lair: 'in the lair', dead: 'dead' };

function loadOf({ kind, load, max }: Readonly<Knight>): string {
  return kind === 'eater' || kind === 'builder' ? `${load}/${max} ${kind === 'eater' ? 'teeth' : 'bricks'}` : '';
}

/** A cell in words, as far as it is known. */
export function describeCell(view: DeepReadonly<View>, at: Point): string {
  const cell = inspect(view, at);
  if (!cell) return isOnMap(view, at) ? 'not seen yet' : 'off the map';
  const name = cell.kind === 'edible' ? 'edible wall' : cell.kind === 'hole' ? `hole of size ${cell.size}` : cell.kind;
  const target = view.teleports[`${at.x},${at.y}`];
  if (cell.kind === 'teleport')
    return `teleport, ${target ? `to ${target.x},${target.y}` : target === null ? 'tried, but the knight stayed' : 'not tried yet'}`;
  if ('capacity' in cell)
    return `${name}, ${cell.stock} of ${cell.capacity}${cell.inTurns === null ? '' : `, one more in ${count(cell.inTurns, 'turn')}`}`;
  return cell.spent ? `spent ${name}${cell.inTurns === null ? '' : `, back in ${count(cell.inTurns, 'turn')}`}` : name;
}

/** The five knights. */
export function TeamBar({ view, selected, onSelect }: Props): JSX.Element {
  return (
    <aside class="team" aria-label="The team">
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
            {(knight.status === 'dead' || knight.status === 'lair') && <NumberTag {...knight} />}
          </svg>
          <span>
            <b>{knight.kind}</b>
            {loadOf(knight) && <span>{loadOf(knight).replace('/', `/${MAY_BREAK}`)}</span>}
            <i>{STATUSES[knight.status]}</i>
          </span>
        </button>
      ))}
    </aside>
  );
}

/** The figures of the game. */
export function Figures({ view, selected }: Omit<Props, 'onSelect'>): JSX.Element {
  const having = (wanted: Knight['status']): number => view.knights.filter(({ status }) => status === wanted).length;
  const figures = {
    Turn: view.turn,
    Alive: view.knights.length - having('dead'),
    'In the lair': having('lair'),
    'Still needed': Math.max(0, view.need - having('lair')),
    Selected: selected
      ? [`${selected.kind} ${selected.number}`, loadOf(selected), `at ${selected.x},${selected.y}`]
          .filter(Boolean)
          .join(', ')
      : 'nobody',
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
