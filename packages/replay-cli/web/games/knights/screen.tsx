/** The page on which Knights is played. Every order, from a key, a menu or a click, goes the way of a key. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count, type DeepReadonly, type Move, type Pressed, viewOf } from '#core';
import {
  type Decision,
  DEFAULT_OPTIONS,
  type Direction,
  DIRECTIONS,
  OPTION_KEYS,
  type Options,
  type Point,
  press,
  selectedKnight,
  type Setup,
  toward,
  type View,
} from '#core/games/knights';
import { ask, attempt } from '../../parts/dialogs.js';
import { type Item, MenuBar } from '../../parts/menu-bar.js';
import { useKeys } from '../../parts/use-keys.js';
import { Story } from '../../table/controls.js';
import type { ScreenProps } from '../../table/game-ui.js';
import { programMenu } from '../../table/program-menu.js';
import { inProgress, newTable, playAt, type TableState } from '../../table/table-state.js';
import { Board, reach } from './board.js';
import { chooseMap, Legend, showAbout, showRules } from './dialogs.js';
import { TeamBar } from './team-bar.js';

const ARROWS = { up: '↑', left: '←', right: '→', down: '↓' };
const OPTION_LABELS = {
  'show-renewals': 'Show renewals',
  'show-production': 'Show production',
  'short-jump': 'Short jump',
};
const directions = Object.keys(DIRECTIONS) as Direction[];

const viewIn = ({ recording }: TableState): DeepReadonly<View> =>
  viewOf(recording.game, recording.match, 0) as DeepReadonly<View>;

/** The table when the player is asked again, or for the first time. */
const playedOn = (table: TableState, move?: Move): TableState => [...playAt(table, { move })].at(-1) ?? table;

/** What the player is looking at, which is no part of the game. */
interface Looking {
  readonly selected?: number | undefined;
  readonly centre?: Point | undefined;
  readonly inspected?: Point | undefined;
  readonly note?: string | undefined;
}

export function Screen(props: ScreenProps): JSX.Element {
  const { ui, setTable } = props;
  const table = props.table && playedOn(props.table);
  const view = table && viewIn(table);
  const [presets, setPresets] = useState(DEFAULT_OPTIONS);
  const [[header, kept], setKept] = useState<readonly [string | undefined, Looking]>([undefined, {}]);
  const looking = header === table?.header ? kept : {};
  const look = (change: Looking): void => setKept([table?.header, { ...looking, note: undefined, ...change }]);
  const playing = inProgress(table);
  const options = playing ? view!.options : presets;
  const selected = view && selectedKnight(view, looking.selected);
  const centre = looking.centre ?? selected ?? view?.knights[0];

  function begin(setup: Setup | undefined): void {
    if (!setup) return;
    setPresets(options);
    setTable(playedOn(newTable(ui.game, { ...setup, options })));
  }

  function order(decision: Decision): void {
    const after = playedOn(table!, { seat: 0, decision });
    const now = viewIn(after);
    const knight = selectedKnight(now, looking.selected);
    // The window stays put until the knight's dots would leave it.
    const strayed = knight && Math.max(Math.abs(knight.x - centre!.x), Math.abs(knight.y - centre!.y)) > reach() - 2;
    look({ centre: strayed ? knight : centre });
    setPresets(now.options);
    setTable(after);
    const won = `${now.need} of your knights reached the dragon's lair, in ${count(now.turn, 'turn')}.`;
    const lost =
      decision === 'surrender' ? 'The knights have surrendered.' : 'Too few knights are left to face the dragon.';
    if (now.phase === 'won') void ask('You have won!', <p>{won}</p>);
    if (now.phase === 'lost') void ask('You have lost', <p>{lost}</p>);
  }

  async function obey(pressed: Pressed<Decision>): Promise<void> {
    if ('say' in pressed) look({ note: pressed.say });
    else if ('select' in pressed) look({ selected: pressed.select, centre: view!.knights[pressed.select - 1] });
    else if (!pressed.confirm || (await ask(pressed.confirm, null, ['Surrender', 'Cancel']))) order(pressed.decision);
  }

  const inspect = (at: Point): void => look({ centre: at, inspected: at });

  function onKey(key: string): boolean {
    const looksTo = directions.find((direction) => key === `ctrl+${direction}`);
    const pressed = playing ? press(key, view!, looking.selected) : undefined;
    if (key === '?') void showRules();
    else if (looksTo && centre) inspect(toward(centre, looksTo));
    else if (pressed) attempt(() => obey(pressed));
    else return false;
    return true;
  }
  useKeys(onKey);

  const item = (label: string, key: string, keys: string = key): Item => ({
    label,
    keys,
    act: playing && (() => void onKey(key)),
  });
  const newGame = async (): Promise<void> => begin(await chooseMap());
  const menus = {
    Program: programMenu(
      { ...props, table },
      { newGame, restart: ({ recording }) => begin(recording.match.setup as Setup), items: [item('Surrender', 'x')] },
    ),
    Orders: [
      ...['1', '2', '3', '4', '5'].map((number) => item(`Knight ${number}`, number)),
      ...directions.map((direction) => item(`Move ${direction}`, direction, ARROWS[direction])),
      item('Wait', 'w'),
    ],
    Options: (Object.keys(OPTION_KEYS) as (keyof Options)[]).map((name): Item => {
      const preset = (): void => setPresets({ ...presets, [name]: !presets[name] });
      return {
        ...item(OPTION_LABELS[name], OPTION_KEYS[name]),
        checked: options[name],
        ...(!playing && { act: preset }),
      };
    }),
    Help: [
      { label: 'Rules', keys: '?', act: showRules },
      { label: 'About', act: showAbout },
    ],
  };

  const select = (knight: number): void => void onKey(String(knight));
  return (
    <>
      <MenuBar menus={menus}>{(table?.recording.match.setup as Setup | undefined)?.name ?? ui.title}</MenuBar>
      {table && view && centre ? (
        <main class="page labyrinth">
          <TeamBar view={view} selected={selected} inspected={looking.inspected} onSelect={select} />
          <div>
            <Board
              view={view}
              centre={centre}
              selected={selected?.number}
              inspected={looking.inspected}
              onSelect={select}
              onInspect={inspect}
              onMove={({ short, direction }) => onKey(short ? `shift+${direction}` : direction)}
            />
            <p class="note" role="status">
              {looking.note}
            </p>
          </div>
          <div class="side">
            <section class="panel">
              <Legend />
              <div class="buttons">
                <button disabled={!playing} onClick={() => onKey('w')}>
                  Wait
                </button>
                {directions.map((direction) => (
                  <button
                    key={direction}
                    aria-label={`Look ${direction}`}
                    title={`Look ${direction}`}
                    onClick={() => onKey(`ctrl+${direction}`)}
                  >
                    {ARROWS[direction]}
                  </button>
                ))}
                <small>look around</small>
              </div>
            </section>
            <Story story={table.story} />
          </div>
        </main>
      ) : (
        <main class="page empty">Choose Program, then New game.</main>
      )}
    </>
  );
}
