/** Looking at the board: how much of it fits, and what a pointer on it means. */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Point } from '#core/games/knights';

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
  /** A swipe, a drag or the wheel has moved the window. */
  onLook(centre: Point): void;
  /** A tap, a click or a long press. A right click also moves the window there. */
  onInspect(at: Point, centred: boolean): void;
}

const LONG_PRESS_MS = 600;

/** How far a wheel turns for one cell. */
const WHEEL_PIXELS = 50;

/** A pointer that is down, or was last. It is `spent` once it has done something other than click. */
interface Press {
  readonly from: Point;
  readonly centre: Point;
  readonly since: number;
  readonly isTouch: boolean;
  spent: boolean;
}

/** The board's pointer handlers. A drag or a long press ends in no click, so it never gives an order. */
export function usePointer(centre: Point, looks: Looks | undefined): object {
  const drag = useRef<Press | undefined>(undefined);
  const wheel = useRef({ x: 0, y: 0 });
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
      event.type === 'contextmenu' && !drag.current?.isTouch,
    );
  }

  function onWheel(event: WheelEvent): void {
    // With Ctrl the wheel zooms the page.
    if (event.ctrlKey) return;
    event.preventDefault();
    const turned = { x: wheel.current.x + event.deltaX, y: wheel.current.y + event.deltaY };
    const [x, y] = [Math.trunc(turned.x / WHEEL_PIXELS), Math.trunc(turned.y / WHEEL_PIXELS)];
    wheel.current = { x: turned.x % WHEEL_PIXELS, y: turned.y % WHEEL_PIXELS };
    if (x !== 0 || y !== 0) looks!.onLook({ x: centre.x + x, y: centre.y + y });
  }

  return {
    onWheel,
    onPointerDown(event: PointerEvent): void {
      const isTouch = event.pointerType === 'touch';
      drag.current = { from: placeOf(event), centre, since: event.timeStamp, isTouch, spent: false };
    },
    // Not every phone sends a long press as a right click.
    onPointerUp(event: PointerEvent): void {
      const press = drag.current;
      if (!press?.isTouch || press.spent || event.timeStamp - press.since < LONG_PRESS_MS) return;
      press.spent = true;
      inspectAt(event);
    },
    onPointerMove(event: PointerEvent): void {
      if (!drag.current || event.buttons !== 1) return;
      const [{ from, centre: began }, to] = [drag.current, placeOf(event)];
      const [x, y] = [Math.round(from.x - to.x), Math.round(from.y - to.y)];
      if ((drag.current.spent ||= x !== 0 || y !== 0)) looks.onLook({ x: began.x + x, y: began.y + y });
    },
    onClickCapture: (event: MouseEvent) => drag.current?.spent && event.stopImmediatePropagation(),
    onClick: (event: MouseEvent) => (event.target as Element).closest('.dot, .piece') || inspectAt(event),
    onContextMenu: inspectAt,
  };
}
