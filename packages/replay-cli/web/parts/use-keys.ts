import { useLayoutEffect } from 'preact/hooks';

function nameOf({ key, shiftKey, ctrlKey }: KeyboardEvent): string {
  if (key.length === 1 && key !== ' ' && !ctrlKey) return key;
  return `${ctrlKey ? 'ctrl+' : ''}${shiftKey ? 'shift+' : ''}${{ ' ': 'space', Enter: 'return' }[key] ?? key.replace('Arrow', '').toLowerCase()}`;
}

/** Hands the page's key presses to `press`, by the terminal's names. It says whether it took the key. */
export function useKeys(press: (key: string) => boolean): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      const key = nameOf(event);
      const busy = key === 'space' || key === 'return' ? 'input, select, button, a, summary' : 'input, select';
      if (
        event.altKey ||
        event.metaKey ||
        document.querySelector('dialog[open]') ||
        (event.target as Element).closest(busy)
      )
        return;
      if (press(key)) event.preventDefault();
    }
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
