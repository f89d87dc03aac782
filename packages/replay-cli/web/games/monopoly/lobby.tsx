import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '#core/games';
import {
  example,
  LIMITS,
  monopoly,
  parsePlayers,
  parseTiles,
  type Player,
  PLAYER_KINDS,
  type Setup,
} from '#core/games/monopoly';
import type { OrProblem } from '#core/problem';
import { attempt } from '../../parts/dialogs.js';
import { chooseFiles, readWith } from '../../parts/files.js';
import { seatedByFlags, setupFromFlags } from '../../parts/page-data.js';
import type { LobbyProps } from '../../table/game-ui.js';
import { labelOfPlayer } from '../../table/seats.js';
import { SeedField } from '../../table/seed-field.js';
import { SetupPage } from '../../table/setup-page.js';
import { Token } from './ring.js';

function FileButton<Value>(props: {
  label: string;
  parse: (text: string) => OrProblem<Value>;
  onRead: (value: Value, name: string) => void;
}): JSX.Element {
  const choose = async (): Promise<void> => {
    for (const file of await chooseFiles()) props.onRead(await readWith(file, props.parse), file.name);
  };
  return (
    <button type="button" onClick={() => attempt(choose)}>
      {props.label}
    </button>
  );
}

/** Who plays, and on which board. */
export function Lobby(props: LobbyProps): JSX.Element {
  const last = props.last?.setup as Setup | undefined;
  const given = setupFromFlags(monopoly) as Setup | undefined;
  const seated = seatedByFlags(monopoly);
  const first = given ?? last ?? example;
  const from = given ? 'the command line' : last ? 'the last game' : 'the example';
  const [players, setPlayers] = useState(first.players);
  const [board, setBoard] = useState({ name: from, tiles: first.tiles });
  const change = (seat: number, fields: Partial<Player>): void =>
    setPlayers(players.with(seat, { ...players[seat]!, ...fields }));
  const newcomer: Player = { kind: 'human', name: `Player ${players.length + 1}`, money: 20_000 };

  const begin = (fields: FormData): void =>
    props.onBegin(
      { tiles: board.tiles, players, maxTurns: Number(fields.get('maxTurns')) },
      fields.get('seed') as string,
    );

  return (
    <SetupPage {...props} onSubmit={begin} beginButton={<button class="primary">Begin</button>}>
      <h2>Players</h2>
      <div class="seat headings" aria-hidden="true">
        <span />
        <small>Name</small>
        <small>Kind</small>
        <small>Money</small>
      </div>
      {players.map(({ name, kind, money }, seat) => (
        <div class="seat" key={seat}>
          <Token seat={seat} />
          <input
            aria-label={`Name of player ${seat + 1}`}
            required
            pattern=".*\S.*"
            title="A name needs more than spaces."
            value={name}
            onInput={(event) => change(seat, { name: event.currentTarget.value })}
          />
          <select
            aria-label={`Kind of player ${seat + 1}`}
            disabled={seat in seated}
            value={seat in seated ? 'seated' : kind}
            onChange={(event) => change(seat, { kind: event.currentTarget.value as Player['kind'] })}
          >
            {seat in seated && (
              <option value="seated">
                {seated[seat] ? `${labelOfPlayer(seated[seat])} bot` : 'a person'}, by --bot
              </option>
            )}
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
        <button type="button" onClick={() => setPlayers([...players, newcomer])}>
          Add a player
        </button>
        <FileButton label="Players file…" parse={parsePlayers} onRead={setPlayers} />
      </div>
      <h2>Board</h2>
      <div class="buttons">
        <span>
          {count(board.tiles.length, 'tile')}, from {board.name}
        </span>
        <FileButton label="Tiles file…" parse={parseTiles} onRead={(tiles, name) => setBoard({ name, tiles })} />
      </div>
      <div class="buttons">
        <label>
          Turns at most{' '}
          <input name="maxTurns" type="number" required min="1" max={LIMITS.turns} defaultValue={first.maxTurns} />
        </label>
        <SeedField />
      </div>
    </SetupPage>
  );
}
