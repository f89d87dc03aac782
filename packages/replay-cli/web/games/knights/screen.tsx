/** The page on which Knights is played. Every order, from a key, a menu or a click, goes the way of a key. */
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Pressed } from '#core/contract';
import { count } from '#core/games';
import {
  type Decision,
  type Direction,
  DIRECTIONS,
  type Options,
  type Point,
  press,
  selectedKnight,
  toward,
  type View,
  withinSeen,
} from '#core/games/knights';
import type { DeepReadonly } from '#core/json';
import { ask, attempt } from '../../parts/dialogs.js';
import { useKeys } from '../../parts/keys.js';
import { MenuBar } from '../../parts/menu-bar.js';
import { useKept } from '../../parts/storage.js';
import { check } from '../../table/decisions.js';
import type { LobbyProps, ScreenProps } from '../../table/game-ui.js';
import { Story } from '../../table/story.js';
import { Board } from './board.js';
import { Legend, showRules } from './dialogs.js';
import { type Looks, reach } from './looking.js';
import { menusOf } from './menus.js';
import { keepOptions, lastOptions } from './options.js';
import { Dragon, Skull } from './pictures.js';
import { describeCell, Figures, TeamBar } from './team-bar.js';

const directions = Object.keys(DIRECTIONS) as Direction[];

/** What the player is looking at, which is no part of the game. */
interface Looking {
  readonly centre?: Point | undefined;
  readonly inspected?: Point | undefined;
  readonly note?: string | undefined;
  /** Whether the window waits where a knight has died, until the player gives an order or picks a knight. */
  readonly staysPut?: boolean;
}

function Ending({ view, story, extras }: ScreenProps & { readonly view: DeepReadonly<View> }): JSX.Element | null {
  const [isClosed, setClosed] = useState(false);
  const place = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    place.current!.scrollIntoView({ block: 'nearest' });
  }, []);
  if (isClosed) return null;
  const surrendered = story.at(-1)?.decision === 'surrender';
  const lost = surrendered ? 'The knights have surrendered.' : 'Too few knights are left to face the dragon.';
  const won = `${view.need} of your knights reached the dragon's lair, in ${count(view.turn, 'turn')}.`;
  return (
    <section class={`ending ${view.phase}`} role="alert" data-moves ref={place}>
      <svg viewBox="0 0 50 50" aria-hidden="true">
        {view.phase === 'won' ? <Dragon /> : <Skull />}
      </svg>
      <h2>{view.phase === 'won' ? 'You have won!' : 'You have lost'}</h2>
      <p>{view.phase === 'won' ? won : lost}</p>
      <div class="row">
        {extras.newGame && (
          <button class="primary" onClick={extras.newGame}>
            New game…
          </button>
        )}
        {extras.save && <button onClick={extras.save}>Save…</button>}
        <button onClick={() => setClosed(true)}>Close</button>
      </div>
    </section>
  );
}

/** The options for the next game. Those of a game in progress become them. */
function useOptions(inPlay?: Options): { options: Options; setOptions: (options: Options) => void } {
  const [options, show] = useState(lastOptions);
  function setOptions(newer: Options): void {
    keepOptions(newer);
    show(newer);
  }
  useLayoutEffect(() => inPlay && setOptions(inPlay), [JSON.stringify(inPlay)]);
  return { options, setOptions };
}

const SURRENDER = { label: 'Surrender', keys: 'x', act: undefined };

export function Lobby({ ui, extras }: LobbyProps): JSX.Element {
  const menus = menusOf({ view: undefined, selected: undefined, ...useOptions(), onKey() {} });
  useKeys((key) => {
    if (key === '?') void showRules();
    return key === '?';
  });
  return (
    <>
      <MenuBar menus={{ Program: extras.program([SURRENDER]), ...menus }}>{ui.title}</MenuBar>
      <main class="page empty">
        <p>{ui.blurb}</p>
        <div class="row">
          <button class="primary" onClick={extras.newGame}>
            New game…
          </button>
        </div>
      </main>
    </>
  );
}

export function Screen(props: ScreenProps): JSX.Element {
  const { ui, seen, table, extras } = props;
  const view = seen.view as DeepReadonly<View>;
  const playing = !seen.outcome;
  const options = useOptions(playing ? view.options : undefined);
  const [looking, look] = useState<Looking>({});
  const [chosen, choose] = useKept('tab', 'knights/selected', () => 1);
  const selected = selectedKnight(view, chosen);
  const centre = looking.centre ?? selected ?? view.knights[0]!;
  const heldFor = useRef<number | undefined>(undefined);

  // After a step the window stays put, until the knight's dots would leave it.
  useLayoutEffect(() => {
    const ordered = view.knights[chosen - 1]!;
    const isNearEdge = ({ x, y }: Point): boolean =>
      Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)) > reach() - 2;
    if (ordered.status === 'dead' && looking.centre && !looking.staysPut) {
      const note = `Knight ${chosen} has died.${playing && selected ? ` Knight ${selected.number} is selected.` : ''}`;
      look({ centre: isNearEdge(ordered) ? ordered : centre, inspected: ordered, note, staysPut: true });
    } else if (!looking.staysPut) look({ centre: playing && selected && isNearEdge(selected) ? selected : centre });
    if (selected) choose(selected.number);
  }, [seen.step]);

  async function obey(pressed: Pressed<Decision>): Promise<void> {
    if ('say' in pressed) look({ centre, note: pressed.say });
    else if ('select' in pressed) {
      look({ centre: view.knights[pressed.select - 1] });
      choose(pressed.select);
    } else if (!pressed.confirm || (await ask(pressed.confirm, null, ['Surrender', 'Cancel']))) {
      if (looking.staysPut) look({ centre });
      check(props, await table.move(pressed.decision));
    }
  }

  const looks: Looks = {
    onLook: (to) => look({ ...looking, centre: withinSeen(view.seen, to) }),
    onInspect: (at, centred) =>
      look({
        centre: centred ? withinSeen(view.seen, at) : centre,
        inspected: at,
        note: `${at.x},${at.y}: ${describeCell(view, at)}`,
      }),
  };

  function onKey(key: string, isHeld: boolean = false): boolean {
    const looksTo = directions.find((direction) => key === `ctrl+${direction}`);
    const pressed = seen.choices.length > 0 ? press(key, view, selected?.number) : undefined;
    if (!isHeld) heldFor.current = selected?.number;
    if (key === '?') void showRules();
    else if (looksTo)
      looks.onInspect(withinSeen(view.seen, toward(looking.inspected ?? selected ?? centre, looksTo)), true);
    else if (!pressed) return false;
    // A key that is held down is meant for one knight.
    else if (heldFor.current === selected?.number) attempt(() => obey(pressed));
    return true;
  }
  useKeys(onKey);

  const own = [{ ...SURRENDER, act: playing && (() => void onKey('x')) }];
  const menus = {
    Program: extras.program?.(own) ?? own,
    ...menusOf({ view: playing ? view : undefined, selected, ...options, onKey }),
  };
  const select = (knight: number): void => void onKey(String(knight));
  return (
    <>
      <MenuBar menus={menus}>{extras.name ?? ui.title}</MenuBar>
      <main class="page labyrinth">
        <TeamBar view={view} selected={selected} onSelect={select} />
        <div class="window">
          <Board
            view={view}
            centre={centre}
            selected={selected?.number}
            inspected={looking.inspected}
            onSelect={(knight) => {
              select(knight.number);
              looks.onInspect(knight, false);
            }}
            looks={looks}
            onMove={({ short, direction }) => onKey(short ? `shift+${direction}` : direction)}
          />
        </div>
        <div class="side">
          {!playing && <Ending {...props} view={view} />}
          <div class="orders">
            <button data-moves disabled={!playing} onClick={() => onKey('w')}>
              Wait
            </button>
            {extras.pace}
            <p class={looking.note ? 'note' : 'note soft'} role="status">
              {looking.note ?? 'Pick a cell to inspect it. Drag to look around.'}
            </p>
          </div>
          <Story {...props} />
          <section class="panel">
            <Figures view={view} selected={selected} />
            <Legend />
          </section>
        </div>
      </main>
    </>
  );
}
