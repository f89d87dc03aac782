import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref whose element takes the focus if nothing has it, as when a pressed button has gone. It looks again when `cue` changes. */
export function useSpareFocus<Target extends HTMLElement>(cue?: unknown): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) target.current?.focus({ preventScroll: true });
  }, [cue]);
  return target;
}
