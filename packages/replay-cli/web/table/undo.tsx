import type { JSX } from 'preact';
import { canUndo } from '#core/live';
import { attempt } from '../parts/dialogs.js';
import type { TableProps } from './game-ui.js';
import { beforeHanding, isHandedRound, peopleAt } from './people.js';
import { undoAt } from './table-state.js';

/** Takes back the last decision, where the engine allows the person who made it to. */
export function Undo({ table, setTable }: TableProps): JSX.Element {
  const { match } = table.recording;
  const people = peopleAt(table);
  const seat = people.find(
    (person) => canUndo(table.recording, person) && (!isHandedRound(table) || person === table.holder),
  );
  return (
    <button
      data-moves
      disabled={seat === undefined}
      onClick={() => attempt(() => setTable(undoAt(beforeHanding(table), seat!)))}
    >
      {seat !== undefined && people.length > 1 ? `Undo for ${match.seats[seat]!.name}` : 'Undo'}
    </button>
  );
}
