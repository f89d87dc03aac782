import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { labelOfItem } from '#core/engine';
import { useSpareFocus } from '../../parts/use-spare-focus.js';

interface Props {
  readonly items: readonly unknown[];
  /** The places of the picked items, in the order of picking. With it, the buttons are toggles. */
  readonly picked?: readonly number[];
  /** Whether each picked item shows its turn. */
  readonly numbered?: boolean;
  readonly onPress: (place: number) => void;
}

const MOVES: Readonly<Record<string, number>> = {
  ArrowRight: 1,
  ArrowDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  End: Infinity,
  Home: -Infinity,
};

/** A button for each item. However many there are, Tab stops here once, and the arrow keys move among them. */
export function ItemButtons({ items, picked, numbered, onPress }: Props): JSX.Element {
  const [current, setCurrent] = useState(0);
  const first = useSpareFocus<HTMLButtonElement>();
  function onKeyDown(event: KeyboardEvent): void {
    const by = MOVES[event.key];
    if (!by || event.altKey || event.metaKey) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).querySelectorAll('button');
    buttons[Math.max(0, Math.min(items.length - 1, current + by))]!.focus();
  }
  return (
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
}
