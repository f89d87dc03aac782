/** The page on which Knights is played. Every order, from a key, a menu or a click, goes the way of a key. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Pressed } from '#core/contract';
import type { Move } from '#core/engine';
import { count } from '#core/games';
import {
  type Decision,
  DEFAULT_OPTIONS,
  type Direction,
  DIRECTIONS,
  type Options,
  type Point,
  press,
  selectedKnight,
  type Setup,
  toward,
  type View,
  withinSeen,
} from '#core/games/knights';
import { type DeepReadonly, sameJson } from '#core/json';
import { ask, attempt } from '../../parts/dialogs.js';
import { useKeys } from '../../parts/keys.js';
import { type Item, MenuBar } from '../../parts/menu-bar.js';
import { shownTo } from '../../parts/shown.js';
import { useKept } from '../../parts/storage.js';
import type { ScreenProps } from '../../table/game-ui.js';
import { Pace } from '../../table/pace.js';
import { botsAt } from '../../table/people.js';
import { programMenu, saveAs } from '../../table/program-menu.js';
import { Story } from '../../table/story.js';
import { inProgress, newTable, playAt, type TableState } from '../../table/table-state.js';
import { Board } from './board.js';
import { chooseMap, Legend, showRules } from './dialogs.js';
import { type Looks, reach } from './looking.js';
import { menusOf } from './menus.js';
import { Dragon, Skull } from './pictures.js';
import { describeCell, Figures, TeamBar } from './team-bar.js';

const directions = Object.keys(DIRECTIONS) as Direction[];

const viewIn = ({ recording }: TableState): DeepReadonly<View> =>
  shownTo(0, recording.match).view as DeepReadonly<View>;

/** The table when the player is asked again, or for the first time. */
const playedOn = (table: TableState, move?: Move): TableState => [...playAt(table, { move })].at(-1) ?? table;

/** What the player is looking at, which is no part of the game. */
interface Looking {
  readonly centre?: Point | undefined;
  readonly inspected?: Point | undefined;
  readonly note?: string | undefined;
}

function Ending({
  view,
  table,
  onNewGame,
}: {
  view: DeepReadonly<View>;
  table: TableState;
  onNewGame: Item['act'];
}): JSX.Element {
  const surrendered = table.story.at(-1)?.step.decision === 'surrender';
  const lost = surrendered ? 'The knights have surrendered.' : 'Too few knights are left to face the dragon.';
  const won = `${view.need} of your knights reached the dragon's lair, in ${count(view.turn, 'turn')}.`;
  return (
    <section class={`ending ${view.phase}`} role="alert" data-moves>
      <svg viewBox="0 0 50 50" aria-hidden="true">
        {view.phase === 'won' ? <Dragon /> : <Skull />}
      </svg>
      <h2>{view.phase === 'won' ? 'You have won!' : 'You have lost'}</h2>
      <p>{view.phase === 'won' ? won : lost}</p>
      <div class="row">
        <button class="primary" onClick={() => onNewGame && attempt(onNewGame)}>
          New game…
        </button>
        <button onClick={() => attempt(() => saveAs(table))}>Save…</button>
      </div>
    </section>
  );
}

export function Screen(props: ScreenProps): JSX.Element {
  const { ui, setTable } = props;
  const table = props.table && playedOn(props.table);
  const view = table && viewIn(table);
  const [presets, setPresets] = useKept<Options>('browser', 'knights/options', () => DEFAULT_OPTIONS);
  const [looking, look] = useState<Looking>({});
  const playing = inProgress(table);
  const options = playing ? view!.options : presets;
  const selected = view && selectedKnight(view, table.selected);
  const centre = looking.centre ?? selected ?? view?.knights[0];
  const heldFor = useRef<number | undefined>(undefined);

  function begin(setup: Setup | undefined): void {
    if (!setup) return;
    setPresets(options);
    setTable(playedOn(newTable(ui.game, { ...setup, options })));
  }

  function order(decision: Decision): void {
    const after = playedOn(table!, { seat: 0, decision });
    const now = viewIn(after);
    const knight = selectedKnight(now, selected?.number);
    // The window stays put until the knight's dots would leave it.
    const strayed = knight && Math.max(Math.abs(knight.x - centre!.x), Math.abs(knight.y - centre!.y)) > reach() - 2;
    look({ centre: strayed && inProgress(after) ? knight : centre });
    if (!sameJson(now.options, presets)) setPresets(now.options);
    setTable({ ...after, selected: knight?.number });
  }

  async function obey(pressed: Pressed<Decision>): Promise<void> {
    if ('say' in pressed) look({ centre, note: pressed.say });
    else if ('select' in pressed) {
      look({ centre: view!.knights[pressed.select - 1] });
      setTable({ ...table!, selected: pressed.select });
    } else if (!pressed.confirm || (await ask(pressed.confirm, null, ['Surrender', 'Cancel']))) order(pressed.decision);
  }

  const looks: Looks = {
    onLook: (to) => look({ ...looking, centre: withinSeen(view!.seen, to) }),
    onInspect: (at, centred) =>
      look({
        centre: centred ? withinSeen(view!.seen, at) : centre,
        inspected: at,
        note: `${at.x},${at.y}: ${describeCell(view!, at)}`,
      }),
  };

  function onKey(key: string, isHeld: boolean = false): boolean {
    const looksTo = directions.find((direction) => key === `ctrl+${direction}`);
    const pressed = playing ? press(key, view!, selected?.number) : undefined;
    if (!isHeld) heldFor.current = selected?.number;
    if (key === '?') void showRules();
    else if (looksTo && centre) looks.onInspect(withinSeen(view!.seen, toward(centre, looksTo)), true);
    else if (!pressed) return false;
    // A key that is held down is meant for one knight.
    else if (heldFor.current === selected?.number) attempt(() => obey(pressed));
    return true;
  }
  useKeys(onKey);

  const Program = programMenu(
    { ...props, table },
    {
      newGame: async () => begin(await chooseMap()),
      restart: ({ recording }) => begin(recording.match.setup as Setup),
      items: [{ label: 'Surrender', keys: 'x', act: playing && (() => void onKey('x')) }],
    },
  );
  const newGame = Program[0]!.act;
  const menus = {
    Program,
    ...menusOf({ view: playing ? view : undefined, selected, options, setOptions: setPresets, onKey }),
  };
  const select = (knight: number): void => void onKey(String(knight));
  return (
    <>
      <MenuBar menus={menus}>{(table?.recording.match.setup as Setup | undefined)?.name ?? ui.title}</MenuBar>
      {table && view && centre ? (
        <main class="page labyrinth">
          <TeamBar view={view} selected={selected} onSelect={select} />
          <div class="window">
            <Board
              view={view}
              centre={centre}
              selected={selected?.number}
              inspected={looking.inspected}
              onSelect={select}
              looks={looks}
              onMove={({ short, direction }) => onKey(short ? `shift+${direction}` : direction)}
            />
            {!playing && <Ending view={view} table={table} onNewGame={newGame} />}
          </div>
          <div class="side">
            <div class="orders">
              <button data-moves disabled={!playing} onClick={() => onKey('w')}>
                Wait
              </button>
              {botsAt(table)[0] && <Pace table={table} setTable={setTable} />}
              <p class={looking.note ? 'note' : 'note soft'} role="status">
                {looking.note ?? 'Pick a cell to inspect it. Drag to look around.'}
              </p>
            </div>
            <Story table={table} />
            <section class="panel">
              <Figures view={view} selected={selected} />
              <Legend />
            </section>
          </div>
        </main>
      ) : (
        <main class="page empty">
          <p>{ui.blurb}</p>
          <div class="row">
            <button class="primary" onClick={() => newGame && attempt(newGame)}>
              New game…
            </button>
          </div>
        </main>
      )}
    </>
  );
}
