import { givenTo, tell } from '../../engine/secrets.js';
import { firstDifference } from '../../laws/repeating.js';
import type { Timeline } from '../../replay/timeline.js';

/** Where two games first differ for a seat, or for null an onlooker. It uses nothing that the seat may not know. */
export function firstDifferenceFor(
  seat: number | null,
  a: Timeline,
  b: Timeline,
): { readonly step: number; readonly where: string } | undefined {
  function known(timeline: Timeline, step: number): unknown {
    const transition = timeline.transitionAt(step);
    return { ...(transition && { told: tell(transition, seat) }), ...givenTo(timeline.matchAt(step), seat) };
  }
  const length = Math.min(a.length, b.length);
  for (let step = 0; step <= length; step++) {
    const where = firstDifference(known(a, step), known(b, step));
    if (where) return { step, where };
  }
  return a.length === b.length ? undefined : { step: length + 1, where: 'one of them ends before it' };
}
