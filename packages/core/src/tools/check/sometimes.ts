/** A game's `sometimes`. They are asked as properties, so the runs, the search and the shrinker need not know them. */
import type { Change, Game } from '../../contract/game.js';
import type { StepInput } from '../../engine/runner.js';
import { withParts } from '../../engine/with-parts.js';
import { lawOf } from '../../laws/laws.js';
import { scriptedRecord } from '../failure.js';
import { planToRepeat, run } from './one-run.js';
import { randomPlayer, scriptedPlayer } from './players.js';
import { Shrinker } from './shrinker.js';

/** A game in which something that should be possible happens. */
export interface Reached {
  readonly name: string;
  /** It happens in the last of so many steps. */
  readonly steps: number;
  readonly record: string;
}

const lawOfSometimes = (name: string): string => `sometimes: ${name}`;

/** The game, with properties that add the name of each `sometimes` that is true to `hits`. They break only by throwing. */
export function notingSometimes(game: Game, hits: Set<string>): Game {
  const noting = Object.entries(game.sometimes ?? {}).map(([name, happens]) => [
    lawOfSometimes(name),
    (change: Change, setup: unknown): boolean => (happens(change, setup) && hits.add(name), true),
  ]);
  return noting.length === 0
    ? game
    : withParts(game, { properties: { ...game.properties, ...Object.fromEntries(noting) } });
}

/** The shortest game found in which this happens, starting from one in which it did. Nothing, if in pure steps it does not. */
export function shortestReaching(
  game: Game,
  name: string,
  setup: unknown,
  script: readonly StepInput[],
  seed: string,
): Reached | undefined {
  const law = lawOfSometimes(name);
  function doesNotHappen(change: Change, own: unknown): boolean {
    try {
      return !game.sometimes![name]!(change, own);
    } catch {
      return true;
    }
  }
  const forbidding = withParts(game, { invariants: {}, properties: { [law]: doesNotHappen } });
  const plan = planToRepeat(script, seed, 'step');
  const found = run(forbidding, setup, scriptedPlayer(script, randomPlayer(game, seed), false), plan);
  if (!found.problem || lawOf(found.problem) !== law) return undefined;
  const shrinker = new Shrinker(forbidding, found, plan);
  shrinker.shrink(undefined);
  const steps = [...shrinker.best.steps, shrinker.best.last!.step!];
  return { name, steps: steps.length, record: scriptedRecord(game, setup, steps) };
}
