import { isLeft } from 'fp-ts/lib/Either.js';
import { catchProblem, refuse } from '#core/problem';
import { ask } from '../parts/dialogs.js';
import type { Opened } from '../parts/files.js';
import { tableAt, type TableState, withNewStateDigests } from './table-state.js';

/** `tableAt`, which asks before it goes on with a record whose state has changed. Nothing, if the person declines. */
export async function openTable(opened: Opened, to?: number): Promise<TableState | undefined> {
  const table = catchProblem(() => tableAt(opened, to));
  if (!isLeft(table)) return table.right;
  if (table.left.kind !== 'stateChanged') refuse(table.left);
  const question = (
    <p>
      The events of {opened.file} are as recorded, but today's rules lead to another state, so the position may differ.
      You can migrate it here, which gives it new digests of the state. The file stays as it is until you save over it.
    </p>
  );
  const agreed = await ask('The state has changed', question, ['Migrate and go on', 'Cancel']);
  return agreed && tableAt(withNewStateDigests(opened), to);
}
