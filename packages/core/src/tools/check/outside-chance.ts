/** While `check` plays, it stands in for the clock and watches `Math.random`, so that a rule which reads either is caught. */
/* oxlint-disable no-restricted-globals, no-restricted-properties -- This replaces them, and never reads them for itself. */

/** A year and a bit, uneven enough to change every field of a date. */
const JUMP_MS = 34_567_891_237;

let now = 0;
let wasRead = false;

function tick(): number {
  wasRead = true;
  now = (now + JUMP_MS) % 4e12;
  return now;
}

/** Each part of a check starts at the same time, so that what it finds does not depend on what its thread did before. */
export function resetJumpingClock(): void {
  now = 0;
}

/** Whether the clock or `Math.random` has been read since this was last asked. */
export function hasReadOutside(): boolean {
  const answer = wasRead;
  wasRead = false;
  return answer;
}

/**
 * Runs `work` with both watched. The clock jumps each time it is read: a rule that reads the real one would mostly get the
 * same time twice, and pass for deterministic.
 */
export function watchingOutside<Result>(work: () => Result): Result {
  const real = { Date, random: Math.random };
  wasRead = false;
  globalThis.Date = new Proxy(real.Date, {
    apply: (target) => new target(tick()).toString(),
    construct: (target, args: unknown[]) => Reflect.construct(target, args.length > 0 ? args : [tick()]) as object,
    get: (target, key) => (key === 'now' ? tick : (Reflect.get(target, key) as unknown)),
  });
  Math.random = () => {
    wasRead = true;
    return real.random();
  };
  try {
    return work();
  } finally {
    globalThis.Date = real.Date;
    Math.random = real.random;
  }
}
