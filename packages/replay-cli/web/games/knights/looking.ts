import { useEffect, useRef, useState } from 'preact/hooks';
import type { Point } from '#core/games/knights';

/** Looking at the board: how much of it fits, and what a pointer on it means. */

const SMALL_SCREEN = matchMedia('(max-width: 640px), (max-height: 500px)');

/** The cells from the window's middle to its edge. A phone shows fewer, so that they stay large enough to tap. */
export const reach = (): number => (SMALL_SCREEN.matches ? 3 : 6);

/** `reach`, for a board that must be drawn again when the window changes. */
export function useReach(): number {
  const [, setCells] = useState(reach);
  useEffect(() => {
    const update = (): void => setCells(reach());
    SMALL_SCREEN.addEventListener('change', update);
    return () => SMALL_SCREEN.removeEventListener('change', update);
  }, []);
  return reach();
}

/** What the player does with the board, apart from giving orders. */
export interface Looks {
  /** A swipe, or a drag with the mouse, has moved the window. */
  onLook(centre: Point): void;
  /** A tap or a click. A right click also moves the window there. */
  onInspect(at: Point, centred: boolean): void;
}

/** The board's pointer handlers. A drag ends in no click, so it never gives an order. */
export function usePointer(centre: Point, looks: Looks | undefined): object {
  const drag = useRef<{ from: Point; centre: Point; moved: boolean } | undefined>(undefined);
  if (!looks) return {};

  /** Where an event is, in cells from the board's top left corner. */
  function placeOf(event: MouseEvent): Point {
    const { left, top, width } = (event.currentTarget as Element).getBoundingClientRect();
    const cell = width / (2 * reach() + 1);
    return { x: (event.clientX - left) / cell, y: (event.clientY - top) / cell };
  }

  function inspectAt(event: MouseEvent): void {
    event.preventDefault();
    const { x, y } = placeOf(event);
    looks!.onInspect(
      { x: centre.x - reach() + Math.floor(x), y: centre.y - reach() + Math.floor(y) },
      event.type === 'contextmenu',
    );
  }

  return {
    onPointerDown: (event: PointerEvent) => (drag.current = { from: placeOf(event), centre, moved: false }),
    onPointerMove(event: PointerEvent): void {
      if (!drag.current || event.buttons !== 1) return;
      const [{ from, centre: began }, to] = [drag.current, placeOf(event)];
      const [x, y] = [Math.round(from.x - to.x), Math.round(from.y - to.y)];
      if ((drag.current.moved ||= x !== 0 || y !== 0)) looks.onLook({ x: began.x + x, y: began.y + y });
    },
    onClickCapture: (event: MouseEvent) => drag.current?.moved && event.stopImmediatePropagation(),
    onClick: (event: MouseEvent) => (event.target as Element).closest('.dot, .piece') || inspectAt(event),
    onContextMenu: inspectAt,
  };
}
