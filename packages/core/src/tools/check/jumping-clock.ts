/* oxlint-disable no-restricted-globals -- This replaces the clock, and never reads it. */

/** A year and a bit, uneven enough to change every field of a date. */
const JUMP_MS = 34_567_891_237;

let now = 0;

const tick = (): number => (now = (now + JUMP_MS) % 4e12);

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
