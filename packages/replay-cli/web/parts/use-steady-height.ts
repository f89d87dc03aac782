import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A ref whose element does not shrink, so that nothing below it slides up under the pointer. A new width starts afresh. */
export function useSteadyHeight<Target extends HTMLElement>(most: number = Infinity): RefObject<Target | null> {
  const target = useRef<Target>(null);
  useLayoutEffect(() => {
    const element = target.current!;
    let width = element.offsetWidth;
    const observer = new ResizeObserver(() => {
      element.style.minHeight =
        width === element.offsetWidth ? `${Math.min(most, element.getBoundingClientRect().height)}px` : '';
      width = element.offsetWidth;
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return target;
}
