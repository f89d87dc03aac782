/** What the page keeps in the browser, apart from games: see `host/store.ts` for those. */
import { useState } from 'preact/hooks';

/** The key of a stored value. Exported files all share one storage, so each has its path in its keys. */
export const storageKey = (name: string): string => `turnlog${location.pathname.replace(/\/?$/, '/')}${name}`;

/** For this `tab`, or for the whole `browser`. */
type Scope = 'tab' | 'browser';

const storageOf = (scope: Scope): Storage => (scope === 'tab' ? sessionStorage : localStorage);

/** What the storage has refused, because it is full or off. That lasts until a reload. */
const unstored = new Map<string, unknown>();

/** A value that outlasts a reload, if one has been kept. */
export function readKept(scope: Scope, name: string): unknown {
  try {
    return unstored.get(name) ?? JSON.parse(storageOf(scope).getItem(storageKey(name))!) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value for `readKept`. */
export function keep(scope: Scope, name: string, value: unknown): void {
  try {
    storageOf(scope).removeItem(storageKey(name));
    storageOf(scope).setItem(storageKey(name), JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/** State that outlasts a reload. */
export function useKept<Value>(
  scope: Scope,
  name: string,
  initial: () => Value,
): readonly [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (readKept(scope, name) as Value | undefined) ?? initial());
  function set(newer: Value): void {
    setValue(newer);
    keep(scope, name, newer);
  }
  return [value, set];
}
