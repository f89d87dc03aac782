import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Game } from '#core/contract';
import { monopoly as game, parsePlayers, parseTiles, type Setup, status } from '#core/games/monopoly';
import { Chart, colourOf } from '../../parts/chart.js';
import { MenuBar } from '../../parts/menu-bar.js';
import { Decisions } from '../../table/decisions.js';
import type { GameUi, PictureProps, ScreenProps } from '../../table/game-ui.js';
import { Pace } from '../../table/pace.js';
import { programMenu } from '../../table/program-menu.js';
import { Story } from '../../table/story.js';
import { newTable, type TableState } from '../../table/table-state.js';
import { Undo } from '../../table/undo.js';
import { Players, type Position, Ring } from './ring.js';
import { SetupForm } from './setup-form.js';
import './monopoly.css';

function MoneyChart({ trail, recording }: TableState): JSX.Element {
  const matches = [...trail.filter(({ step }) => step < recording.match.step), recording.match];
  const { players } = (recording.match as Position).setup;
  const data = [
    matches.map(({ step }) => step),
    ...players.map((_, seat) => matches.map((match) => (match as Position).state.players[seat]!.money)),
  ];
  return <Chart title="Money over time" labels={['Step', ...players.map(({ name }) => name)]} data={data} />;
}

function Screen(props: ScreenProps): JSX.Element {
  const { ui, table, setTable } = props;
  const [choosing, setChoosing] = useState(false);
  const Program = programMenu(props, { newGame: () => setChoosing(true) });
  const { state, setup } = (table?.recording.match ?? {}) as Position;
  return (
    <>
      <MenuBar menus={{ Program }}>{ui.title}</MenuBar>
      {!table || choosing ? (
        <main class="page narrow">
          <SetupForm
            last={table && (setup as Setup)}
            onBegin={(chosen, seed) => setTable(newTable(ui.game, chosen, seed))}
            onCancel={table && (() => setChoosing(false))}
          />
        </main>
      ) : (
        <main class="page monopoly">
          <div class="side">
            <Ring state={state} setup={setup}>
              <p>{status(state, setup)}</p>
              <Decisions {...props} table={table} />
              <div class="row">
                <Pace {...props} table={table} />
                <Undo {...props} table={table} />
              </div>
            </Ring>
          </div>
          <div class="side">
            <Players state={state} setup={setup} />
            <Story table={table} />
            <MoneyChart {...table} />
          </div>
        </main>
      )}
    </>
  );
}

function Picture({ shown }: PictureProps): JSX.Element {
  const { state, setup } = { state: shown.view, setup: shown.setup } as Position;
  return (
    <div class="side">
      <Ring state={state} setup={setup}>
        <p>{status(state, setup)}</p>
      </Ring>
      <Players state={state} setup={setup} />
    </div>
  );
}

function Emblem(): JSX.Element {
  return (
    <svg viewBox="0 0 260 50" aria-hidden="true">
      <rect x="3" y="3" width="44" height="44" rx="9" fill="#fff" stroke="#26232b" stroke-width="1.5" />
      {[
        [14, 14],
        [36, 14],
        [25, 25],
        [14, 36],
        [36, 36],
      ].map(([x, y], key) => (
        <circle key={key} cx={x} cy={y} r="4" fill="#26232b" />
      ))}
      {[0, 1, 2, 3].map((seat) => (
        <path
          key={seat}
          transform={`translate(${62 + seat * 50})`}
          d="M4 46V24L22 7l18 17v22H27V33H17v13z"
          fill={colourOf(seat)}
        />
      ))}
    </svg>
  );
}

export const ui: GameUi = {
  game: game as unknown as Game,
  title: 'Monopoly',
  blurb: 'A small ring of taxes, rents and luck. Take a seat among the bots, or bring your own board.',
  files: [
    { parse: parseTiles, advice: 'a board for Monopoly. Open it there with Program, New game, Tiles file.' },
    {
      parse: parsePlayers,
      advice: 'a list of players for Monopoly. Open it there with Program, New game, Players file.',
    },
  ],
  Emblem,
  Screen,
  Picture,
};
