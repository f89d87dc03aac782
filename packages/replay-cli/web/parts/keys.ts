/** The one owner of the keys, and of clicks that were not meant. A key does the same whatever was clicked last. */
import { useLayoutEffect } from 'preact/hooks';

function nameOf({ key, shiftKey, ctrlKey }: KeyboardEvent): string {
  if (key.length === 1 && key !== ' ' && !ctrlKey) return key;
  return `${ctrlKey ? 'ctrl+' : ''}${shiftKey ? 'shift+' : ''}${{ ' ': 'space', Enter: 'return' }[key] ?? key.replace('Arrow', '').toLowerCase()}`;
}

const TEXT_FIELD = 'textarea, input:not([type=range])';
const PRESSABLE = 'button, a, summary, [role=button]';

/** The element that an event is for. That of a picture is in a shadow root, where `target` does not lead. */
const targetOf = (event: Event): Element => event.composedPath()[0] as Element;

/** Whether a key is for a dialog, a menu, a field, a list, or a button that was reached with Tab. */
function isTaken(event: KeyboardEvent, key: string): boolean {
  const control = key === 'space' || key === 'return' ? `${TEXT_FIELD}, ${PRESSABLE}, select` : TEXT_FIELD;
  return Boolean(
    event.altKey ||
    event.metaKey ||
    document.querySelector('dialog[open], [role=menu]') ||
    targetOf(event).closest(control),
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

/** A second click or tap belongs to the first within this many milliseconds and pixels. */
const DOUBLE_CLICK = { ms: 450, pixels: 24 };

/** What a click here would do: the control's words, and the value of the `data-moves` around it, which tells whose move it is. */
function meaningAt(target: Element): string {
  const control = target.closest<HTMLElement>(PRESSABLE);
  const words = control?.dataset.meaning ?? control?.getAttribute('aria-label') ?? control?.textContent;
  return JSON.stringify([target.closest<HTMLElement>('[data-moves]')?.dataset.moves, words]);
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * From now on, no move is made by a slip. Inside `data-moves` the second half of a double click or tap is dropped if what is
 * under it has changed its meaning. A key that is held presses no button twice, and a clicked button does not keep the keys.
 */
export function dropStrayInput(): void {
  let isTouch = false;
  let last = { x: 0, y: 0, timeStamp: -Infinity, meaning: '' };
  addEventListener('pointerdown', ({ pointerType }) => (isTouch = pointerType === 'touch'), true);

  function onClick(event: MouseEvent): void {
    const target = targetOf(event);
    if (event.detail === 0) return;
    const { x, y, timeStamp } = event;
    const meaning = meaningAt(target);
    const isSecond =
      (isTouch || event.detail > 1) &&
      timeStamp - last.timeStamp < DOUBLE_CLICK.ms &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_CLICK.pixels;
    if (isSecond && meaning !== last.meaning && target.closest('[data-moves]')) swallow(event);
    else last = { x, y, timeStamp, meaning };
    const focused = (target.getRootNode() as Document | ShadowRoot).activeElement as HTMLElement | null;
    if (focused?.matches(PRESSABLE) && !target.closest('[aria-haspopup]')) focused.blur();
  }
  addEventListener('click', onClick, true);

  function onKeyDown(event: KeyboardEvent): void {
    const presses = event.key === 'Enter' || (event.key === ' ' && targetOf(event).closest(PRESSABLE));
    if (event.repeat && presses) swallow(event);
  }
  addEventListener('keydown', onKeyDown, true);
}
