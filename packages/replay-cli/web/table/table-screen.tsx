import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { rulesOf, type Seen, storyAfter, type Table } from '#core/screen';
import { Boundary, Warning } from '../parts/errors.js';
import { useRedraw } from '../parts/use-redraw.js';
import type { Extras, GameUi } from './game-ui.js';

interface Props {
  readonly ui: GameUi;
  readonly table: Table;
  readonly extras?: Extras;
}

/** What this very table has last told, with the whole story as its steps. Nothing of a table before it is ever given. */
function useSeen(table: Table): Seen | undefined {
  const redraw = useRedraw();
  const watching = useMemo(() => {
    const last: { seen?: Seen } = {};
    const stop = table.watch((seen) => {
      last.seen = { ...seen, steps: storyAfter(last.seen?.steps ?? [], seen) };
      redraw();
    });
    return { last, stop };
  }, [table]);
  useLayoutEffect(() => watching.stop, [watching]);
  return watching.last.seen;
}

/** A game in play, from one seat's table, wherever the game is kept. It is empty until the table has told something. */
export function TableScreen({ ui, table, extras = {} }: Props): JSX.Element | null {
  const seen = useSeen(table);
  if (!seen) return null;
  return (
    <>
      {seen.failure && !extras.isFailureShown?.() && <Warning>The game has stopped: {seen.failure.message}</Warning>}
      <Boundary>
        {() => <ui.Screen {...{ ui, seen, table, extras }} game={rulesOf(ui.game, seen)} story={seen.steps} />}
      </Boundary>
    </>
  );
}
