/** How fast a game takes the steps that need no person. */
import type { Enough } from '#core/live';
import { keep, readKept } from '../parts/storage.js';

/** The milliseconds between two of them. */
export const PACES = { Slow: 1200, Steady: 450, Fast: 0, Paused: Infinity };

export type Pace = keyof typeof PACES;

const BURST_MS = 30;
const LOOK_AGAIN_MS = 50;

/** A tab has one speed for all games, but a pause is for one game only. */
export function paceOf(game: string): Pace {
  return readKept('tab', `${game}/paused`) ? 'Paused' : ((readKept('tab', 'speed') as Pace | undefined) ?? 'Steady');
}

export function setPace(game: string, pace: Pace): void {
  keep('tab', `${game}/paused`, pace === 'Paused');
  if (pace !== 'Paused') keep('tab', 'speed', pace);
}

export const endPause = (game: string): void => keep('tab', `${game}/paused`, false);

/** Lets steps be taken for a moment, and then the page be drawn. */
export function burst(): Enough {
  const end = performance.now() + BURST_MS;
  return () => performance.now() > end;
}

/** Waits for as many milliseconds as `delay` says, which may change meanwhile. */
export async function waitFor(delay: () => number): Promise<void> {
  const start = performance.now();
  const left = (): number => start + delay() - performance.now();
  do await new Promise((resolve) => setTimeout(resolve, Math.min(LOOK_AGAIN_MS, left())));
  while (left() > 0);
}
