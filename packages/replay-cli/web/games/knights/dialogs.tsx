import type { JSX } from 'preact';
import { count } from '#core/games';
import { type Cell, knights, maps, parseMap, type Setup } from '#core/games/knights';
import { sameJson } from '#core/json';
import { unwrap } from '#core/problem';
import { ask } from '../../parts/dialogs.js';
import { chooseFiles, readWith } from '../../parts/files.js';
import { pageData, setupFromFlags } from '../../parts/page-data.js';
import { DOTS } from './board.js';
import { withLastOptions } from './options.js';
import { CellPicture, Floor } from './pictures.js';

/** Asks for a bundled map or a file. The command's setup has its own options, and any other gets the player's. */
export async function chooseMap(): Promise<object | undefined> {
  const given = setupFromFlags(knights) as Setup | undefined;
  const bundled = Object.values(maps).map((text) => unwrap(parseMap(text)));
  const setups = given ? [{ name: 'Your map', ...given }, ...bundled.filter((one) => !sameJson(one, given))] : bundled;
  const choices = setups.map(({ name, map, need }, index) => (
    <label class="choice" key={index}>
      <input type="radio" name="map" value={index} defaultChecked={index === 0} /> {name}{' '}
      <small>
        {map[0]!.length} × {map.length}, {count(need, 'knight')} needed
      </small>
    </label>
  ));
  const form = await ask('New game', choices, ['Begin', 'Map file…', 'Cancel']);
  const index = Number(form?.get('map'));
  if (form?.get('button') === 'Begin') return given && index === 0 ? setups[0] : withLastOptions(setups[index]);
  const [file] = form ? await chooseFiles() : [];
  return file && withLastOptions(await readWith(file, parseMap));
}

const CELLS: readonly (readonly [Cell, string])[] = [
  [{ kind: 'lair' }, 'The lair. Bring enough knights here to win.'],
  [{ kind: 'start' }, 'The start. The next knight enters when it is free.'],
  [{ kind: 'edible' }, 'An edible wall. The eater opens it for one tooth.'],
  [{ kind: 'hole', size: 2 }, 'A hole. The builder fills it with that many bricks; anyone else dies.'],
  [{ kind: 'mine' }, 'A mine. It kills him and his four neighbours, and opens edible walls beside it.'],
  [{ kind: 'teleport' }, 'A teleport. It works unless its far end is blocked.'],
  [{ kind: 'dentist', capacity: 1 }, 'A dentist gives the eater teeth, and makes more in time.'],
  [{ kind: 'brickyard', capacity: 1 }, 'A brickyard does the same with bricks for the builder.'],
];

const KEYS = {
  '1 to 5': 'Select a knight.',
  Arrows: 'Move him. With Shift, a jumper moves one cell.',
  'Ctrl and an arrow': 'Inspect cell after cell, starting from him.',
  'w, space': 'Wait a turn.',
  x: 'Surrender.',
  r: 'The option Show renewals: the turns until a spent cell is back.',
  p: 'The option Show production: the turns until a store has one more.',
  s: 'The option Short jump: a jumper may also move one cell.',
};

/** What the dots mean. */
export function Legend(): JSX.Element {
  return (
    <ul class="legend">
      {Object.entries(DOTS).map(([effect, [background, sign]]) => (
        <li key={effect}>
          <span style={{ background, color: effect === 'costly' ? '#000' : '#fff' }}>{sign}</span>
          {effect}
        </li>
      ))}
    </ul>
  );
}

export function showRules(): Promise<unknown> {
  return ask(
    'Rules',
    <div class="reading" tabIndex={-1} autofocus>
      <p>
        Each turn, move one knight or wait. The jumper leaps two cells, over anything. Walls, holes and mines come back
        20 turns after they are spent. You lose when too few knights are alive.
      </p>
      <ul class="cells">
        {CELLS.map(([cell, text]) => (
          <li key={cell.kind}>
            <svg viewBox="0 0 50 50" aria-hidden="true">
              <Floor />
              <CellPicture cell={cell} />
            </svg>
            {text}
          </li>
        ))}
      </ul>
      <p>
        Pick a knight, and then one of his dots. Pick any other cell to inspect it; under a dot, use a right click or a
        long press. Drag, swipe or turn the wheel to look around.
      </p>
      <Legend />
      <table>
        <tbody>
          {Object.entries(KEYS).map(([keys, meaning]) => (
            <tr key={keys}>
              <th>{keys}</th>
              <td>{meaning}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>,
  );
}

export function showAbout(): Promise<unknown> {
  return ask(
    'About',
    <p>
      Knights in the labyrinth, after a University of Warsaw assignment of 2004. Part of turnlog, version{' '}
      {pageData.version}.
    </p>,
  );
}
