/** A game's `sometimes`. They are asked as laws, so the runs, the search and the shrinker need not know them. */
import type { Game } from '../../contract/game.js';
import type { StepInput } from '../../engine/step.js';
import { atLevel, type Law } from '../../laws/law.js';
import { BUILT_IN_LAWS } from '../../laws/laws.js';
import { propertyLaw } from '../../laws/own-laws.js';
import { lawOf } from '../../problem/law-names.js';
import { scriptedRecord } from '../failure.js';
import type { Subject } from '../play-under-laws.js';
import { run } from './one-run.js';
import { randomPlayer, scriptedPlayer } from './players.js';
import { Shrinker } from './shrinker.js';

/** A game in which something that should be possible happens. */
export interface Reached {
  /** Its name in `sometimes`. */
  readonly name: string;
  /** It happens in the last of so many steps. */
  readonly steps: number;
  /** The record's text. */
  readonly record: string;
}

const lawOfSometimes = (name: string): string => `sometimes: ${name}`;

/** Laws that add the name of each `sometimes` that is true to `hits`. They break only by throwing. */
export function notingSometimes({ sometimes = {} }: Game, hits: Set<string>): Law[] {
  return Object.entries(sometimes).map(([name, happens]) =>
    propertyLaw(lawOfSometimes(name), (change, setup) => {
      if (happens(change, setup)) hits.add(name);
      return true;
    }),
  );
}

/** The shortest game found in which this happens, starting from one in which it did. */
export function shortestReaching(
  { game, setup }: Subject,
  name: string,
  script: readonly StepInput[],
  seed: string,
): Reached | undefined {
  const law = lawOfSometimes(name);
  const doesNotHappen = propertyLaw(law, (change, own) => {
    try {
      return !game.sometimes![name]!(change, own);
    } catch {
      return true;
    }
  });
  const subject = { game, setup, laws: [...atLevel(BUILT_IN_LAWS, 'explore'), doesNotHappen] };
  const plan = { seed, to: script.length };
  const found = run(subject, scriptedPlayer(script, randomPlayer(game, seed), false), plan);
  if (!found.problem || lawOf(found.problem) !== law) return undefined;
  const shrinker = new Shrinker(subject, found, plan);
  shrinker.shrink(undefined);
  const steps = [...shrinker.best.steps, shrinker.best.last!.step!];
  return { name, steps: steps.length, record: scriptedRecord(game, setup, steps) };
}
