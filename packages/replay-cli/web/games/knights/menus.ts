/** The menus of Knights, apart from Program. Each item presses its key. */
import { type Knight, OPTION_KEYS, type Options, type View } from '#core/games/knights';
import type { DeepReadonly } from '#core/json';
import type { Item } from '../../parts/menu-bar.js';
import { showAbout, showRules } from './dialogs.js';

const ARROWS = { up: '↑', left: '←', right: '→', down: '↓' };
const OPTION_LABELS = {
  'show-renewals': 'Show renewals',
  'show-production': 'Show production',
  'short-jump': 'Short jump',
};

interface Props {
  /** None, unless a game is in progress. */
  readonly view: DeepReadonly<View> | undefined;
  readonly selected: Readonly<Knight> | undefined;
  readonly options: Options;
  readonly setOptions: (options: Options) => void;
  readonly onKey: (key: string) => unknown;
}

export function menusOf({ view, selected, options, setOptions, onKey }: Props): Record<string, Item[]> {
  const item = (label: string, key: string, keys: string = key): Item => ({
    label,
    keys,
    act: view && (() => void onKey(key)),
  });
  const arrows = Object.entries(ARROWS);
  const mayJumpShort = selected?.kind === 'jumper' && options['short-jump'];
  return {
    Orders: [
      ...[1, 2, 3, 4, 5].map((number) =>
        item(`Knight ${number}${view ? `, ${view.knights[number - 1]!.kind}` : ''}`, String(number)),
      ),
      ...arrows.map(([direction, arrow]) => item(`Move ${direction}`, direction, arrow)),
      ...arrows.map(([direction, arrow]) => ({
        ...item(`Short jump ${direction}`, `shift+${direction}`, `Shift ${arrow}`),
        ...(!mayJumpShort && { act: undefined }),
      })),
      item('Wait', 'w'),
    ],
    Options: (Object.keys(OPTION_KEYS) as (keyof Options)[]).map((name) => ({
      ...item(OPTION_LABELS[name], OPTION_KEYS[name]),
      checked: options[name],
      ...(!view && { act: () => setOptions({ ...options, [name]: !options[name] }) }),
    })),
    Help: [
      { label: 'Rules', keys: '?', act: showRules },
      { label: 'About', act: showAbout },
    ],
  };
}
