/**
 * Random setups, made and simplified by fast-check. Only its arbitraries are used: its runners would take examples,
 * hooks and generators from the `configureGlobal` of the caller's own tests, and would swallow our errors.
 */
import fc from 'fast-check';
import type { Game } from '../../contract/game.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { hash, scramble } from '../../json/hash.js';
import { quote } from '../../problem/format-problem.js';
import { problemOf, refuse, refuseInput } from '../../problem/problem-error.js';
import { badInput, several } from '../../problem/problem.js';

/** The game's `setups`, if it has any. Throws if that gives no arbitrary. */
export function setupsOf({ setups }: Game): fc.Arbitrary<unknown> | undefined {
  const arbitrary = setups?.(fc);
  if (!setups || typeof arbitrary?.generate === 'function') return arbitrary;
  refuseInput(`the game's "setups" must return an arbitrary, such as fc.record({ … }).`);
}

interface FastCheckGenerator {
  next(): number;
  clone(): FastCheckGenerator;
  getState(): number[];
}

function bitsFrom(key: number, count: number): FastCheckGenerator {
  return {
    next: () => scramble(scramble(count++) ^ key),
    clone: () => bitsFrom(key, count),
    getState: () => [key, count],
  };
}

/** One value in two, three or four is taken from near the ends of its range, as in fast-check's own runs. */
function generate(setups: fc.Arbitrary<unknown>, seed: string): fc.Value<unknown> {
  const key = hash(seed);
  return setups.generate(new fc.Random(bitsFrom(key | 0, hash(seed, key) | 0)), 2 + (key % 3));
}

/** The setup that this seed gives, before it is parsed. It throws if it is not valid. */
export function sampleSetup(game: Game, setups: fc.Arbitrary<unknown>, seed: string): unknown {
  const { value } = generate(setups, seed);
  const problem = problemOf(() => storableSetup(game, value));
  if (!problem) return value;
  refuse(several([badInput(`the game's "setups" gave ${quote(value)}, which is not valid:`), problem]));
}

/** Offers ever simpler forms of the setup that this seed gives, going on from each one that `accept` takes. */
export function shrinkSetup(setups: fc.Arbitrary<unknown>, seed: string, accept: (setup: unknown) => boolean): void {
  let taken: fc.Value<unknown> | undefined = generate(setups, seed);
  while (taken) [taken] = setups.shrink(taken.value, taken.context).filter(({ value }) => accept(value));
}
