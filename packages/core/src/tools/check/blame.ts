import { brokenLaw, lawOf, LAWS } from '../../problem/law-names.js';
import { type FailedGame, scriptOfFailure } from '../failure.js';
import type { Subject } from '../play-under-laws.js';
import { run, type RunPlan } from './one-run.js';
import { randomPlayer, scriptedPlayer } from './players.js';

/** The laws that compare two runs of a step. Chance from outside the game can break any of them. */
const COMPARING_LAWS: readonly unknown[] = [LAWS.stateIsEvents, LAWS.runnersAgree, LAWS.saving];

/** So many runs that go alike cannot be luck. */
const REPEATS = 20;

/** The failure under its true law: one that does not show again every time is chance from outside the game. */
export function blamed(subject: Subject, found: FailedGame, { seed }: Pick<RunPlan, 'seed'>): FailedGame {
  const law = lawOf(found.problem);
  if (!COMPARING_LAWS.includes(law)) return found;
  const script = scriptOfFailure(found);
  const laws = subject.laws.filter(({ name }) => name === law || name === LAWS.deterministic);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const player = scriptedPlayer(script, randomPlayer(subject.game, seed), false, script.length);
    const { problem } = run({ ...subject, laws }, player, { seed, to: script.length });
    if (problem && lawOf(problem) === law) continue;
    const cause = 'the same game, played again, went otherwise.';
    return { ...found, problem: brokenLaw(LAWS.deterministic, found.problem.step!, cause) };
  }
  return found;
}
