import { givenTo, tell } from '../../engine/secrets.js';
import { firstDifference } from '../../laws/laws.js';
import { type Moment, Timeline } from '../../session/timeline.js';

/** Where two games first differ for a seat, or for null an onlooker. It uses nothing that the seat may not know. */
export function firstDifferenceFor(
  seat: number | null,
  a: Timeline,
  b: Timeline,
): { readonly step: number; readonly where: string } | undefined {
  const known = (moment: Moment): unknown => ({
    ...(moment.step && { told: tell(moment.before.game, moment.before.match, moment.step, seat) }),
    ...givenTo(moment.game, moment.match, seat),
  });
  const length = Math.min(a.length, b.length);
  for (let step = 0; step <= length; step++) {
    const where = firstDifference(known(a.at(step)), known(b.at(step)));
    if (where) return { step, where };
  }
  return a.length === b.length ? undefined : { step: length + 1, where: 'one of them ends before it' };
}
