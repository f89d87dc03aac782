/** Random setups, made and simplified by fast-check. */
import fc from 'fast-check';
import { hash } from '../engine/hash.js';

const once = (seed: string): { seed: number; numRuns: number } => ({ seed: hash(seed) | 0, numRuns: 1 });

/** The setup that this seed gives. */
export function sampleSetup(setups: fc.Arbitrary<unknown>, seed: string): unknown {
  return fc.sample(fc.tuple(setups), once(seed))[0]![0];
}

/** Offers ever simpler forms of the setup that this seed gives, going on from each one that `accept` takes. */
export function shrinkSetup(setups: fc.Arbitrary<unknown>, seed: string, accept: (setup: unknown) => boolean): void {
  // fast-check shrinks what fails, and starts with the setup itself.
  let offers = 0;
  fc.check(
    fc.property(setups, (setup) => offers++ > 0 && !accept(setup)),
    once(seed),
  );
}
