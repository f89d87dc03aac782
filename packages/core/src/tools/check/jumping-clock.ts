/* oxlint-disable no-restricted-globals -- This replaces the clock, and never reads it. */

/** A year and a bit, uneven enough to change every field of a date. */
const JUMP_MS = 34_567_891_237;

let now = 0;

function tick(): number {
  now = (now + JUMP_MS) % 4e12;
  return now;
}

/** Each part of a check starts at the same time, so that what it finds does not depend on what its thread did before. */
export function resetJumpingClock(): void {
  now = 0;
}

/**
 * Runs `work` with a clock that jumps each time it is read. A rule that reads the real one would mostly get the
 * same time twice, and pass for deterministic.
 */
export function withJumpingClock<Result>(work: () => Result): Result {
  const real = Date;
  globalThis.Date = new Proxy(real, {
    apply: () => new real(tick()).toString(),
    construct: (target, args: unknown[]) => Reflect.construct(target, args.length > 0 ? args : [tick()]) as object,
    get: (target, key) => (key === 'now' ? tick : (Reflect.get(target, key) as unknown)),
  });
  try {
    return work();
  } finally {
    globalThis.Date = real;
  }
}
