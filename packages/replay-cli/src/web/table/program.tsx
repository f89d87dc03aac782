/** The Program menu, which every game's screen has. */
import { formatProblem } from '#core/engine/format-problem';
import { placed } from '#core/engine/problem';
import { warningsOf } from '#core/record/parse-record';
import { chooseFiles, download, readRecord } from '../files.js';
import type { ScreenProps } from '../games/shown.js';
import { ask } from '../parts/dialogs.js';
import type { Item } from '../parts/menu-bar.js';
import { bodyOf, inProgress, type Session, sessionAt } from './session.js';

/** Asks first, if a game is in progress. */
export async function mayLeave(session: Session | undefined): Promise<boolean> {
  return (
    !inProgress(session) ||
    (await ask('Leave this game?', <p>It is still in progress, and is lost unless you have saved it.</p>, [
      'Leave it',
      'Cancel',
    ])) !== undefined
  );
}

async function saveAs(session: Session): Promise<void> {
  const field = (
    <label>
      File name <input name="name" required autofocus defaultValue={`${session.recording.game.name}.jsonl`} />
    </label>
  );
  const name = (await ask('Save the game', field, ['Save', 'Cancel']))?.get('name');
  if (typeof name === 'string')
    download(/\.jsonl$/i.test(name) ? name : `${name}.jsonl`, session.header + bodyOf(session));
}

async function load({ shown, setSession }: ScreenProps): Promise<void> {
  const [file] = await chooseFiles();
  if (!file) return;
  const opened = await readRecord(file);
  if (opened.game.name !== shown.game.name)
    throw new Error(`${file.name}: this is a game of ${opened.game.name}. Open it from the start page.`);
  setSession(sessionAt(opened));
  for (const warning of warningsOf(opened.record))
    await ask('Something was left out', <p>{formatProblem(placed(warning, { file: file.name }))}</p>);
}

/** The menu, from a game's own ways to begin, with its own items in the middle. */
export function programMenu(
  props: ScreenProps,
  own: { newGame: () => void | Promise<void>; restart: (session: Session) => void; items?: readonly Item[] },
): Item[] {
  const { session, setSession } = props;
  const leaving = (act: () => void | Promise<void>) => async () => (await mayLeave(session)) && act();
  const quit = (): void => {
    setSession(undefined);
    location.hash = 'start';
  };
  return [
    { label: 'New game', act: leaving(own.newGame) },
    { label: 'Restart', act: session && leaving(() => own.restart(session)) },
    ...(own.items ?? []),
    { label: 'Save', act: session && (() => saveAs(session)) },
    { label: 'Load', act: leaving(() => load(props)) },
    { label: 'Quit', act: leaving(quit) },
  ];
}
