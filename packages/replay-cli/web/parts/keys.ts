import { useLayoutEffect } from 'preact/hooks';

/** The one owner of the keys, and of clicks that were not meant. A key does the same whatever was clicked last. */

function nameOf({ key, shiftKey, ctrlKey }: KeyboardEvent): string {
  if (key.length === 1 && key !== ' ' && !ctrlKey) return key;
  return `${ctrlKey ? 'ctrl+' : ''}${shiftKey ? 'shift+' : ''}${{ ' ': 'space', Enter: 'return' }[key] ?? key.replace('Arrow', '').toLowerCase()}`;
}

const TEXT_FIELD = 'textarea, input:not([type=range])';
const PRESSABLE = 'button, a, summary, [role=button]';

/** Whether a key is for a dialog, a menu, a field, or a button that was reached with Tab. */
function isTaken(event: KeyboardEvent, key: string): boolean {
  const control = key === 'space' || key === 'return' ? `${TEXT_FIELD}, ${PRESSABLE}` : TEXT_FIELD;
  return Boolean(
    event.altKey ||
    event.metaKey ||
    document.querySelector('dialog[open], [role=menu]') ||
    (event.target as Element).closest(control),
  );
}

/** Hands the page's key presses to `press`, by the terminal's names. It says whether it took the key. */
export function useKeys(press: (key: string, isHeld: boolean) => boolean): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const key = nameOf(event);
      if (isTaken(event, key) || !press(key, event.repeat)) return;
      event.preventDefault();
      // Firefox would move through the list all the same.
      if (event.target instanceof HTMLSelectElement) event.target.blur();
    }
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}

/** Two taps count as one double tap within this many milliseconds and pixels. */
const DOUBLE_TAP = { ms: 350, pixels: 24 };

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * From now on, one gesture makes one move. Inside `data-moves` the second half of a double click or tap is dropped, a
 * key that is held presses no button twice, and a button that was clicked does not keep the keys.
 */
export function dropStrayInput(): void {
  let [isTouch, lastTap] = [false, { x: 0, y: 0, timeStamp: -Infinity }];
  addEventListener('pointerdown', ({ pointerType }) => (isTouch = pointerType === 'touch'), true);

  function onClick(event: MouseEvent): void {
    const target = event.target as Element;
    if (event.detail === 0) return;
    const { x, y, timeStamp } = event;
    const isSecondTap =
      isTouch &&
      timeStamp - lastTap.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels;
    lastTap = { x, y, timeStamp: isSecondTap ? -Infinity : timeStamp };
    if ((event.detail === 2 || isSecondTap) && target.closest('[data-moves]')) swallow(event);
    const focused = document.activeElement as HTMLElement | null;
    if (focused?.matches(PRESSABLE) && !target.closest('[aria-haspopup]')) focused.blur();
  }
  addEventListener('click', onClick, true);

  function onKeyDown(event: KeyboardEvent): void {
    const presses = event.key === 'Enter' || (event.key === ' ' && (event.target as Element).closest(PRESSABLE));
    if (event.repeat && presses) swallow(event);
  }
  addEventListener('keydown', onKeyDown, true);
}
