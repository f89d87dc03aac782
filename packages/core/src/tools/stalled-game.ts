/** The report of a game in which a call was stopped because it did not return. */
import type { Game } from '../contract/game.js';
import { startMatch } from '../engine/match.js';
import { repeatSteps } from '../engine/play-loop.js';
import type { StepUnderWay } from '../engine/step-under-way.js';
import { atLevel } from '../laws/law.js';
import { lawsOf } from '../laws/laws.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import { openText } from '../replay/open-record.js';
import { replayToEnd } from '../replay/replay-checked.js';
import { type Failure, failureOf } from './failure.js';
import { searchShortest } from './shortest-failure.js';

/** Plays the shortest games of the same setup. If one of them stalls, this does too, and that is the step under way. */
export function tryShorterGames(game: Game, { setup, step }: StepUnderWay): void {
  searchShortest({ game, setup, laws: atLevel(lawsOf(game), 'explore') }, LAWS.returns, step);
}

/** The failure of that step, which is not taken again. It throws if the steps before it now go otherwise. */
export function failureOfStall(game: Game, { setup, step, script, seed }: StepUnderWay, cause: string): Failure {
  const before = step === 0 ? [] : repeatSteps(startMatch(game, setup), script.slice(0, step - 1));
  const steps = before.map((transition) => transition.step);
  return failureOf(game, { setup, steps, last: script[step - 1], problem: brokenLaw(LAWS.returns, step, cause) }, seed);
}

/** Replays a failure's record as `turnlog replay` does. If the record really stalls, this does too. */
export function replayFailure(game: Game, { record }: Failure): void {
  replayToEnd(openText(game, record), {});
}
