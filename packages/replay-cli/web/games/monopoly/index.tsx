import type { JSX } from 'preact';
import type { Game } from '#core/contract';
import { type Event, monopoly as game, parsePlayers, parseTiles, type State, status } from '#core/games/monopoly';
import { describeStep } from '#core/screen';
import { colourOf } from '../../parts/chart.js';
import { MenuBar } from '../../parts/menu-bar.js';
import { useSpareFocus } from '../../parts/use-spare-focus.js';
import { useSteadyHeight } from '../../parts/use-steady-height.js';
import { Controls, Decisions } from '../../table/decisions.js';
import type { GameUi, PictureProps, ScreenProps } from '../../table/game-ui.js';
import { Story } from '../../table/story.js';
import { MoneyChart } from './money-chart.js';
import { Players, type Position, Ring } from './ring.js';
import { Lobby } from './lobby.js';
import './monopoly.css';

function Roll({ name, onRoll }: { readonly name: string; readonly onRoll: () => void }): JSX.Element {
  return (
    <div class="question" data-moves={name}>
      <strong role="status">{name}, your throw</strong>
      <button class="primary" ref={useSpareFocus<HTMLButtonElement>()} onClick={onRoll}>
        Roll
      </button>
    </div>
  );
}

/** What came of the last die that a person threw. The story is soon past it, and on a phone it is out of sight. */
function LastThrow({ game, seen, story }: ScreenProps): JSX.Element {
  const isOwn = (event: Event): boolean => event.type === 'rolled' && !seen.seats[event.seat]!.bot;
  const told = story.slice(-2 * seen.seats.length).findLast(({ events }) => (events as Event[]).some(isOwn));
  return (
    <p class="last-throw" ref={useSteadyHeight<HTMLParagraphElement>()}>
      {told && describeStep(game, seen, told).join(' ')}
    </p>
  );
}

/** A player in jail throws no die. */
function rollerIn(state: unknown): number | undefined {
  const { current, players } = state as State;
  return players[current]!.jail === 0 ? current : undefined;
}

function Screen(props: ScreenProps): JSX.Element {
  const { ui, seen, extras } = props;
  const { state, setup } = { state: seen.view, setup: seen.setup } as Position;
  return (
    <>
      <MenuBar menus={{ Program: extras.program?.() }}>{ui.title}</MenuBar>
      <main class="page monopoly">
        <div class="side">
          <Ring state={state} setup={setup}>
            <LastThrow {...props} />
            <p>{status(state, setup)}</p>
            <Decisions {...props}>
              {extras.roll && <Roll name={setup.players[state.current]!.name} onRoll={extras.roll} />}
            </Decisions>
            <Controls {...props} />
          </Ring>
        </div>
        <div class="side">
          <Players state={state} setup={setup} />
          <Story {...props} />
          <MoneyChart {...props} />
        </div>
      </main>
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
  Lobby,
  Screen,
  Picture,
  rollerIn,
};
