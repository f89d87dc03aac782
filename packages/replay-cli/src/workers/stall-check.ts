import { HEARTBEAT } from '#core/tools/simulate';

/**
 * Gives a function to call every `everyMs`, which says whether a call of the game has stood still for `limitMs`.
 * Looks are counted, and not the time, so that no rule is blamed for a machine that has slept.
 */
export function newStallCheck(heartbeat: Int32Array, everyMs: number): (limitMs: number) => boolean {
  let lastSeen = '';
  let looks = 0;
  let lastWatched = 0;
  return (limitMs) => {
    const seen = heartbeat.with(HEARTBEAT.watched, 0).join();
    const watched = Atomics.load(heartbeat, HEARTBEAT.watched);
    // A rule is not to blame for a write that waits for its reader, as for a pager.
    const isBlocked = watched > 1 && watched === lastWatched;
    const standsStill = seen === lastSeen && watched !== 0 && !isBlocked;
    lastSeen = seen;
    lastWatched = watched;
    looks = standsStill ? looks + 1 : 0;
    // While no call runs, the limit may not have been set yet.
    return standsStill && looks * everyMs >= limitMs;
  };
}
