/** The Program menu, which every game's screen has. */
import { type Recording, seatedIn } from '#core/live';
import { formatProblem, placed } from '#core/problem';
import { warningsOf } from '#core/record';
import { ask } from '../parts/dialogs.js';
import { chooseFiles, download, openFile, readNamed } from '../parts/files.js';
import type { Item } from '../parts/menu-bar.js';
import { goTo, START } from '../parts/pages.js';
import type { ScreenProps } from './game-ui.js';
import { openTable } from './open-table.js';
import { bodyOf, inProgress, newTable, type TableState } from './table-state.js';

/** The games that are in a file just as they stand. */
const saved = new WeakSet<Recording>();

/** Asks first, if a game is in progress or its record would be lost. */
export async function mayLeave(table: TableState | undefined): Promise<boolean> {
  if (!table || (!inProgress(table) && saved.has(table.recording))) return true;
  const why = inProgress(table) ? 'It is still in progress, and is lost' : 'It is over, but its record is lost';
  const form = await ask('Leave this game?', <p>{why} unless you have saved it.</p>, [
    'Leave it',
    'Save it first',
    'Cancel',
  ]);
  return form?.get('button') === 'Save it first' ? saveAs(table) : form !== undefined;
}

/** Asks for a file name, and says whether the game was saved. */
export async function saveAs(table: TableState): Promise<boolean> {
  const field = (
    <label>
      File name <input name="name" required autofocus defaultValue={`${table.recording.game.name}.jsonl`} />
    </label>
  );
  const name = (await ask('Save the game', field, ['Save', 'Cancel']))?.get('name');
  if (typeof name !== 'string') return false;
  download(/\.jsonl$/i.test(name) ? name : `${name}.jsonl`, table.header + bodyOf(table));
  saved.add(table.recording);
  return true;
}

async function load({ ui, games, setTable }: ScreenProps): Promise<void> {
  const [file] = await chooseFiles();
  if (!file) return;
  const opened = openFile(await readNamed(file, 'record'), games);
  if (opened.newest.name !== ui.game.name)
    throw new Error(`${file.name}: this is a game of ${opened.newest.name}. Open it from the start page.`);
  const table = await openTable(opened);
  if (!table) return;
  saved.add(table.recording);
  setTable(table);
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
  const {
    restart = ({ recording }) =>
      setTable(newTable(recording.game, recording.match.setup, undefined, seatedIn(recording))),
  } = own;
  const quit = (): void => {
    setTable(undefined);
    goTo(START);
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
