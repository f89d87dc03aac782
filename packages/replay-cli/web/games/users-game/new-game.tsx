import { isLeft } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import { storableSetup } from '#core/engine';
import { seatedIn } from '#core/live';
import { catchProblem, formatProblem, refuse } from '#core/problem';
import { parseSetupFile, withLines } from '../../../src/storage/setup-file.js';
import { attempt } from '../../parts/dialogs.js';
import { Boundary, Warning } from '../../parts/errors.js';
import { chooseFiles, readWith } from '../../parts/files.js';
import { Seats } from '../../table/seats.js';
import { newTable, seatedByFlags, setupFromFlags, type TableState } from '../../table/table-state.js';

interface Props {
  readonly game: Game;
  /** The game before, whose setup and seats are offered again. */
  readonly last: TableState | undefined;
  readonly onBegin: (table: TableState) => void;
  readonly onCancel: (() => void) | undefined;
}

function firstSetup({ game, last }: Props): { readonly from: string; readonly value: unknown } {
  const value = setupFromFlags(game);
  if (value !== undefined) return { from: 'the command line', value };
  return last?.recording.game === game
    ? { from: 'the last game', value: last.recording.match.setup }
    : { from: "the game's defaults", value: undefined };
}

/** Who plays a user's own game, and with which setup. */
export function NewGame(props: Props): JSX.Element {
  const { game, last, onBegin, onCancel } = props;
  const [setup, setSetup] = useState(() => firstSetup(props));
  const [seated, setSeated] = useState(last ? seatedIn(last.recording) : seatedByFlags(game));
  const parsed = catchProblem(() => storableSetup(game, setup.value));

  async function chooseSetup(): Promise<void> {
    for (const file of await chooseFiles()) {
      const read = await readWith(file, parseSetupFile);
      const checked = catchProblem(() => storableSetup(game, read.value));
      if (isLeft(checked)) refuse(withLines(checked.left, file.name, read));
      setSetup({ from: file.name, value: read.value });
    }
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const seed = new FormData(event.currentTarget as HTMLFormElement).get('seed') as string;
    attempt(() => onBegin(newTable(game, setup.value, seed, seated)));
  }

  return (
    <form class="panel setup" onSubmit={submit}>
      <h2>A new game</h2>
      {isLeft(parsed) ? (
        <Warning>
          This game needs a setup. Choose its JSON file below, or start with turnlog web --setup FILE.{'\n'}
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
          <button type="button" onClick={() => attempt(chooseSetup)}>
            Setup file…
          </button>
        </div>
      )}
      <label>
        Seed <input name="seed" placeholder="a random one" />
      </label>
      <div class="buttons">
        <button class="primary" disabled={isLeft(parsed)}>
          Begin a game
        </button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
