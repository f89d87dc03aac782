import { isLeft } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { storableSetup } from '#core/screen';
import { atPlace, catchProblem, formatProblem, refuse, unwrap } from '#core/problem';
import { parseSetupFile, type SetupFile, withLines } from '../../../src/storage/setup-file.js';
import { ask, attempt } from '../../parts/dialogs.js';
import { Boundary, Warning } from '../../parts/errors.js';
import { chooseFiles, readWith } from '../../parts/files.js';
import { seatedByFlags, setupFromFlags } from '../../parts/page-data.js';
import type { LobbyProps } from '../../table/game-ui.js';
import { Seats } from '../../table/seats.js';
import { SeedField } from '../../table/seed-field.js';
import { SetupPage } from '../../table/setup-page.js';

const TYPED = 'your text';

function firstSetup({ ui, last }: LobbyProps): { readonly from: string; readonly value: unknown } {
  const value = setupFromFlags(ui.game);
  if (value !== undefined) return { from: 'the command line', value };
  return { from: last?.setup === undefined ? "the game's defaults" : 'the last game', value: last?.setup };
}

/** Who plays a user's own game, and with which setup. */
export function Lobby(props: LobbyProps): JSX.Element {
  const { ui, last, onBegin } = props;
  const { game } = ui;
  const [setup, setSetup] = useState(() => firstSetup(props));
  const [seated, setSeated] = useState(last?.seated ?? seatedByFlags(game));
  const parsed = catchProblem(() => storableSetup(game, setup.value));

  /** What was typed, until it has been taken. A slip loses nothing. */
  const [draft, setDraft] = useState<string>();

  function take(from: string, read: SetupFile): void {
    const checked = catchProblem(() => storableSetup(game, read.value));
    if (isLeft(checked)) refuse(withLines(checked.left, from, read));
    const { length } = game.seats(checked.right);
    setSetup({ from, value: read.value });
    setSeated(Object.fromEntries(Object.entries(seated).filter(([seat]) => Number(seat) < length)));
    setDraft(undefined);
  }

  async function chooseSetup(): Promise<void> {
    for (const file of await chooseFiles()) take(file.name, await readWith(file, parseSetupFile));
  }

  async function editSetup(): Promise<void> {
    const before = draft ?? JSON.stringify((isLeft(parsed) ? setup.value : parsed.right) ?? {}, null, 2);
    const field = (
      <textarea
        name="setup"
        aria-label="The setup, as JSON"
        rows={12}
        spellcheck={false}
        autocapitalize="off"
        defaultValue={before}
      />
    );
    const text = (await ask('The setup', field, ['OK', 'Cancel']))?.get('setup') as string | undefined;
    setDraft(text);
    if (text !== undefined)
      take(
        TYPED,
        atPlace({ file: TYPED }, () => unwrap(parseSetupFile(text))),
      );
  }

  return (
    <SetupPage
      {...props}
      onSubmit={(fields) => onBegin(setup.value, fields.get('seed') as string, seated)}
      beginButton={
        <button class="primary" disabled={isLeft(parsed)}>
          Begin a game
        </button>
      }
    >
      <h2>A new game</h2>
      {isLeft(parsed) ? (
        <Warning>
          This game needs a setup. Type it or choose its JSON file below, or give the command --setup FILE.{'\n'}
          {formatProblem(parsed.left)}
        </Warning>
      ) : (
        <Boundary>
          {() => <Seats game={game} seats={game.seats(parsed.right)} seated={seated} onChange={setSeated} />}
        </Boundary>
      )}
      {game.setup && (
        <div class="buttons">
          {!isLeft(parsed) && <span>The setup is from {setup.from}.</span>}
          <button type="button" onClick={() => attempt(editSetup)}>
            Edit the setup…
          </button>
          <button type="button" onClick={() => attempt(chooseSetup)}>
            Setup file…
          </button>
        </div>
      )}
      <SeedField />
    </SetupPage>
  );
}
