import { useState } from 'preact/hooks';

/** What the page keeps in the browser, apart from games: see `table/store.ts` for those. */

/** The key of a stored value. Exported files all share one storage, so each has its path in its keys. */
export const storageKey = (name: string): string => `turnlog${location.pathname.replace(/\/?$/, '/')}${name}`;

/** State that outlasts a reload: for this `tab`, or for the whole `browser`. If the storage is full or off, it does not. */
export function useKept<Value>(
  scope: 'tab' | 'browser',
  name: string,
  initial: () => Value,
): readonly [Value, (value: Value) => void] {
  const storage = (): Storage => (scope === 'tab' ? sessionStorage : localStorage);
  const [value, setValue] = useState((): Value => {
    try {
      return (JSON.parse(storage().getItem(storageKey(name))!) as Value | null) ?? initial();
    } catch {
      return initial();
    }
  });
  function keep(newer: Value): void {
    setValue(newer);
    try {
      storage().removeItem(storageKey(name));
      storage().setItem(storageKey(name), JSON.stringify(newer));
    } catch {
      // It is only a convenience.
    }
  }
  return [value, keep];
}
