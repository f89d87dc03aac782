/** The Program menu, and the other ways to put one game in the place of another. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { type Recording, seatedIn } from '#core/live';
import { catchProblem, formatProblem, placed, refuse } from '#core/problem';
import { warningsOf } from '#core/record';
import { ask } from '../parts/dialogs.js';
import { chooseFiles, download, readNamed } from '../parts/files.js';
import type { Item } from '../parts/menu-bar.js';
import { seatedByFlags } from '../parts/page-data.js';
import { goTo, pageOf, START } from '../parts/pages.js';
import type { GameUi } from '../table/game-ui.js';
import { type Opened, openFile } from '../viewer/open-file.js';
import type { Keeper } from './keeper.js';
import type { LocalGame } from './local-game.js';
import { begin, loadAt, playAgain, withNewStateDigests, withoutLaterDraws } from './recordings.js';

/** Asks first, if a move would be lost that is in no file. */
async function mayLeave({ game, notes }: Keeper): Promise<boolean> {
  if (!game || (game.saved === game.recording && notes.aside.length === 0)) return true;
  const why = game.inProgress ? 'It is still in progress, and is lost' : 'It is over, but its record is lost';
  const body = (
    <p>
      {why} unless you have saved it. {notes.aside.length > 0 && 'So is the record that was put aside.'}
    </p>
  );
  const form = await ask('Leave this game?', body, ['Leave it', 'Save it first', 'Cancel']);
  return form?.get('button') === 'Save it first' ? saveAs(game) : form !== undefined;
}

/** Asks for a file name, and says whether the game was saved. */
export async function saveAs(game: LocalGame): Promise<boolean> {
  const field = (
    <label>
      File name <input name="name" required autofocus defaultValue={`${game.recording.game.name}.jsonl`} />
    </label>
  );
  const name = (await ask('Save the game', field, ['Save', 'Cancel']))?.get('name');
  if (typeof name !== 'string') return false;
  download(/\.jsonl$/i.test(name) ? name : `${name}.jsonl`, game.text);
  game.saved = game.recording;
  return true;
}

/** `loadAt`, which asks before it goes on with a record whose state has changed. Nothing, if the person declines. */
async function askAndLoad(opened: Opened, to?: number): Promise<Recording | undefined> {
  const loaded = catchProblem(() => loadAt(opened, to));
  if (!isLeft(loaded)) return loaded.right;
  // Past a step that differs, the viewer shows the decisions under today's rules.
  if (loaded.left.kind === 'diverged' && to !== undefined && opened.record.newVersions.length === 0) {
    const { recording, problem } = playAgain(opened, seatedByFlags(opened.newest), to);
    return problem ? refuse(problem) : recording;
  }
  if (loaded.left.kind !== 'stateChanged') refuse(loaded.left);
  const question = (
    <p>
      The events of {opened.file} are as recorded, but today's rules lead to another state, so the position may differ.
      You can migrate it here, which gives it new digests of the state. The file stays as it is until you save over it.
    </p>
  );
  const agreed = await ask('The state has changed', question, ['Migrate and go on', 'Cancel']);
  return agreed && loadAt(withNewStateDigests(opened), to);
}

/** Makes a step of a record the game in progress, and goes to its page. */
export async function playOnFrom(keeper: Keeper, opened: Opened, step: number): Promise<void> {
  const recording = await askAndLoad(opened, step);
  if (!recording || !(await mayLeave(keeper))) return;
  keeper.replace(withoutLaterDraws(recording));
  goTo(pageOf(keeper.ui.game.name));
}

async function load(keeper: Keeper, games: readonly GameUi[]): Promise<void> {
  const [file] = await chooseFiles();
  if (!file) return;
  const opened = openFile(await readNamed(file, 'record'), games);
  if (opened.newest.name !== keeper.ui.game.name)
    throw new Error(`${file.name}: this is a game of ${opened.newest.name}. Open it from the start page.`);
  const recording = await askAndLoad(opened);
  if (!recording) return;
  keeper.replace(recording);
  keeper.game!.saved = keeper.game!.recording;
  for (const warning of warningsOf(opened.record))
    await ask('Something was left out', <p>{formatProblem(placed(warning, { file: file.name }))}</p>);
}

/** Begins another game: by the game's own dialog, or else in its lobby. */
export async function newGame(keeper: Keeper, showLobby: () => void): Promise<void> {
  const { game, askSetup } = keeper.ui;
  if (!(await mayLeave(keeper))) return;
  if (!askSetup) return showLobby();
  const setup = await askSetup();
  if (setup !== undefined) keeper.replace(begin(game, setup));
}

function restart(keeper: Keeper): void {
  const { recording } = keeper.game!;
  const { setupAgain = (setup: unknown) => setup } = keeper.ui;
  keeper.replace(begin(recording.game, setupAgain(recording.match.setup), undefined, seatedIn(recording)));
}

/** The menu, with a game's `own` items in the middle. */
export function programMenu(
  keeper: Keeper,
  games: readonly GameUi[],
  onNewGame: () => void,
  own: readonly Item[],
): Item[] {
  const { game } = keeper;
  const leaving = (act: () => void | Promise<void>) => async () => (await mayLeave(keeper)) && act();
  const quit = (): void => {
    keeper.replace(undefined);
    goTo(START);
  };
  return [
    { label: 'New game', act: onNewGame },
    { label: 'Restart', act: game && leaving(() => restart(keeper)) },
    ...own,
    { label: 'Save', act: game && (() => saveAs(game)) },
    { label: 'Load', act: leaving(() => load(keeper, games)) },
    { label: 'Quit', act: leaving(quit) },
  ];
}
