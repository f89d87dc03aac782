import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { labelOfItem } from '#core/screen';
import { useSpareFocus } from '../../parts/use-spare-focus.js';
import { type Picking, usePictureToPick } from './picking.js';

interface Props extends Picking {
  /** Whether each picked item shows its turn. */
  readonly numbered?: boolean;
}

const MOVES: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Infinity,
  Home: -Infinity,
};

/**
 * A button for each item. However many there are, Tab stops here once, and the arrow keys move among them.
 * They are folded away where the picture has them all.
 */
export function ItemButtons({ items, picked, numbered, onPress }: Props): JSX.Element {
  const [current, setCurrent] = useState(0);
  const first = useSpareFocus<HTMLButtonElement>();
  const isPictured = usePictureToPick({ items, picked, onPress });
  function onKeyDown(event: KeyboardEvent): void {
    const by = MOVES[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    const all = (event.currentTarget as HTMLElement).querySelectorAll('button');
    all[Math.max(0, Math.min(items.length - 1, current + by))]!.focus();
  }
  const buttons = (
    <div class="items" role="toolbar" aria-label="On offer" onKeyDown={onKeyDown}>
      {items.map((item, place) => (
        <button
          key={place}
          ref={place === 0 ? first : null}
          type="button"
          class={picked ? '' : 'primary'}
          tabIndex={place === current ? 0 : -1}
          aria-pressed={picked?.includes(place)}
          onFocus={() => setCurrent(place)}
          onClick={() => onPress(place)}
        >
          {labelOfItem(item)}
          {numbered && picked?.includes(place) && <i>{picked.indexOf(place) + 1}</i>}
        </button>
      ))}
    </div>
  );
  if (!isPictured) return buttons;
  return (
    <details class="pictured">
      <summary>Click in the picture, or list its items</summary>
      {buttons}
    </details>
  );
}
