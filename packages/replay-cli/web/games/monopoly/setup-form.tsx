import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { example, LIMITS, parsePlayers, parseTiles, type Player, PLAYER_KINDS } from '#core/games/monopoly';
import { attempt } from '../../parts/dialogs.js';
import { chooseFiles, readWith } from '../../parts/files.js';
import { Token } from './ring.js';

/** Who plays, and on which board. */
export function SetupForm({
  onBegin,
  onCancel,
}: {
  readonly onBegin: (setup: unknown, seed: string) => void;
  readonly onCancel: (() => void) | undefined;
}): JSX.Element {
  const [players, setPlayers] = useState(example.players);
  const [board, setBoard] = useState({ name: 'the example', tiles: example.tiles });
  const change = (seat: number, fields: Partial<Player>): void =>
    setPlayers(players.with(seat, { ...players[seat]!, ...fields }));
  const fromFile = (use: (file: File) => Promise<void>) => () =>
    attempt(async () => Promise.all((await chooseFiles()).map(use)));

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    attempt(() =>
      onBegin({ tiles: board.tiles, players, maxTurns: Number(form.get('maxTurns')) }, form.get('seed') as string),
    );
  }

  return (
    <form class="panel setup" onSubmit={submit}>
      <h2>Players</h2>
      {players.map(({ name, kind, money }, seat) => (
        <div class="seat" key={seat}>
          <Token seat={seat} />
          <input
            aria-label={`Name of player ${seat + 1}`}
            required
            value={name}
            onInput={(event) => change(seat, { name: event.currentTarget.value })}
          />
          <select
            aria-label={`Kind of player ${seat + 1}`}
            value={kind}
            onChange={(event) => change(seat, { kind: event.currentTarget.value as Player['kind'] })}
          >
            {PLAYER_KINDS.map((one) => (
              <option key={one} value={one}>
                {one === 'human' ? 'a person' : `${one} bot`}
              </option>
            ))}
          </select>
          <input
            aria-label={`Money of player ${seat + 1}`}
            type="number"
            required
            min="1"
            max={LIMITS.amount}
            value={money || ''}
            onInput={(event) => change(seat, { money: Number(event.currentTarget.value) })}
          />
          <button
            type="button"
            aria-label={`Remove player ${seat + 1}`}
            disabled={players.length <= 2}
            onClick={() => setPlayers(players.toSpliced(seat, 1))}
          >
            ×
          </button>
        </div>
      ))}
      <div class="buttons">
        <button
          type="button"
          onClick={() =>
            setPlayers([...players, { kind: 'human', name: `Player ${players.length + 1}`, money: 20_000 }])
          }
        >
          Add a player
        </button>
        <button type="button" onClick={fromFile(async (file) => setPlayers(await readWith(file, parsePlayers)))}>
          Players file…
        </button>
      </div>
      <h2>Board</h2>
      <div class="buttons">
        <span>
          {board.tiles.length} tiles, from {board.name}
        </span>
        <button
          type="button"
          onClick={fromFile(async (file) => setBoard({ name: file.name, tiles: await readWith(file, parseTiles) }))}
        >
          Tiles file…
        </button>
      </div>
      <div class="buttons">
        <label>
          Turns at most{' '}
          <input name="maxTurns" type="number" required min="1" max={LIMITS.turns} defaultValue={example.maxTurns} />
        </label>
        <label>
          Seed <input name="seed" placeholder="a random one" />
        </label>
      </div>
      <div class="buttons">
        <button class="primary">Begin</button>
        {onCancel && (
          <button type="button" onClick={onCancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
