import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { SeatView } from '#core/screen';
import { useRedraw } from '../parts/use-redraw.js';
import type { Extras, GameUi } from '../table/game-ui.js';
import { TableScreen } from '../table/table-screen.js';
import { FarTable } from './far-table.js';
import { describeStanding } from './standing.js';

/** What the player most needs to know, for the foot of the page and for the tab's title. */
interface Status {
  readonly words: string;
  readonly detail?: string;
  readonly tone?: 'yours' | 'down';
}

function statusOf({ seen, line }: FarTable): Status {
  if (line?.up === false) return { words: 'The line is down', detail: line.refusal ?? 'Trying again…', tone: 'down' };
  if (!seen) return { words: 'Connecting…' };
  const { seat, seats, waitingFor, failure, outcome } = seen;
  if (failure) return { words: 'The game has stopped' };
  if (outcome) return { words: 'The game is over' };
  if (seat !== null && waitingFor.includes(seat) && !seats[seat]!.bot) return { words: 'Your move', tone: 'yours' };
  return { words: describeStanding(seen, seats) };
}

function describePlace({ seat, seats }: SeatView): string {
  if (seat === null) return 'You are watching';
  const { name, bot } = seats[seat]!;
  if (bot) return `A bot plays for ${name}`;
  return seats.length > 1 ? `You are ${name}` : '';
}

/** A seat's or an onlooker's page. */
export function TablePage({ ui }: { readonly ui: GameUi }): JSX.Element {
  const redraw = useRedraw();
  const table = useMemo(() => new FarTable(ui.game, redraw), []);
  const { seen } = table;
  const { words, detail, tone } = statusOf(table);
  const own = seen?.seats[seen.seat ?? -1];
  const extras: Extras = {
    isStillMeant: (decision, then) => table.isStillMeant(decision, then),
    undo: own && !own.bot ? undefined : false,
  };

  const title = [tone === 'yours' ? `● ${words}` : words, own?.name, ui.title].filter(Boolean).join(' · ');
  useLayoutEffect(() => void (document.title = title), [title]);

  return (
    <div class="served">
      <div>
        <TableScreen ui={ui} table={table} extras={extras} />
      </div>
      <footer class={`status ${tone ?? ''}`}>
        <p role="status">
          <strong>{words}</strong>
          {detail && ` · ${detail}`}
        </p>
        {seen && <p>{describePlace(seen)}</p>}
        <p class="late" role="status">
          {table.wasLate && 'The game moved on just before that, so it was not played.'}
        </p>
      </footer>
    </div>
  );
}
