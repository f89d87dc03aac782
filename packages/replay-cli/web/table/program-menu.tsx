/** The Program menu, which every game's screen has. */
import { formatProblem, placed, warningsOf } from '#core';
import { ask } from '../parts/dialogs.js';
import { chooseFiles, download, readRecord } from '../parts/files.js';
import type { Item } from '../parts/menu-bar.js';
import type { ScreenProps } from './game-ui.js';
import { bodyOf, inProgress, newTable, tableAt, type TableState } from './table-state.js';

/** Asks first, if a game is in progress. */
export async function mayLeave(table: TableState | undefined): Promise<boolean> {
  return (
    !inProgress(table) ||
    (await ask('Leave this game?', <p>It is still in progress, and is lost unless you have saved it.</p>, [
      'Leave it',
      'Cancel',
    ])) !== undefined
  );
}

async function saveAs(table: TableState): Promise<void> {
  const field = (
    <label>
      File name <input name="name" required autofocus defaultValue={`${table.recording.game.name}.jsonl`} />
    </label>
  );
  const name = (await ask('Save the game', field, ['Save', 'Cancel']))?.get('name');
  if (typeof name === 'string') download(/\.jsonl$/i.test(name) ? name : `${name}.jsonl`, table.header + bodyOf(table));
}

async function load({ ui, games, setTable }: ScreenProps): Promise<void> {
  const [file] = await chooseFiles();
  if (!file) return;
  const opened = await readRecord(file, games);
  if (opened.game.name !== ui.game.name)
    throw new Error(`${file.name}: this is a game of ${opened.game.name}. Open it from the start page.`);
  setTable(tableAt(opened));
  for (const warning of warningsOf(opened.record))
    await ask('Something was left out', <p>{formatProblem(placed(warning, { file: file.name }))}</p>);
}

/** The menu, from a game's own ways to begin, with its own items in the middle. */
export function programMenu(
  props: ScreenProps,
  own: { newGame: () => void | Promise<void>; restart?: (table: TableState) => void; items?: readonly Item[] },
): Item[] {
  const { table, setTable } = props;
  const leaving = (act: () => void | Promise<void>) => async () => (await mayLeave(table)) && act();
  const { restart = ({ recording }) => setTable(newTable(recording.game, recording.match.setup)) } = own;
  const quit = (): void => {
    setTable(undefined);
    location.hash = 'start';
  };
  return [
    { label: 'New game', act: leaving(own.newGame) },
    { label: 'Restart', act: table && leaving(() => restart(table)) },
    ...(own.items ?? []),
    { label: 'Save', act: table && (() => saveAs(table)) },
    { label: 'Load', act: leaving(() => load(props)) },
    { label: 'Quit', act: leaving(quit) },
  ];
}
