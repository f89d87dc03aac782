/** The report of a game in which a call was stopped because it did not return. */
import type { Game } from '../contract/game.js';
import { scripted } from '../engine/dice.js';
import { startParsed } from '../engine/match.js';
import type { Step } from '../engine/runner.js';
import { brokenLaw, LAWS } from '../laws/laws.js';
import type { StepUnderWay } from '../laws/step-under-way.js';
import { unwrap } from '../problem/problem-error.js';
import { openText, runnerOf } from '../session/open-record.js';
import { repeatSteps } from '../session/play-loop.js';
import { replayStrict } from '../session/replay-strict.js';
import { searchShortest } from './check/shortest-failure.js';
import { type Failure, failureOf } from './failure.js';

function stepsBefore(game: Game, { setup, step, script }: StepUnderWay): Step[] {
  if (step === 0) return [];
  const start = unwrap(startParsed(game, setup, scripted([])));
  return Array.from(repeatSteps(game, start, script.slice(0, step - 1)), (taken) => unwrap(taken).step);
}

/** How many steps are spent on looking for a shorter game that stalls. */
const STEPS_TO_SEARCH = 6000;

/** Plays the shortest games of the same setup. If one of them stalls, this does too, and that is the step under way. */
export function tryShorterGames(game: Game, { setup, step }: StepUnderWay): void {
  if (step <= 1) return;
  searchShortest(game, unwrap(startParsed(game, setup, scripted([]))), LAWS.returns, step, STEPS_TO_SEARCH);
}

/** The failure of that step, which is not taken again. It throws if the steps before it now go otherwise. */
export function failureOfStall(game: Game, stalled: StepUnderWay, cause: string): Failure {
  const { setup, step, script, seed } = stalled;
  const problem = brokenLaw(LAWS.returns, step, cause);
  return failureOf(game, { setup, steps: stepsBefore(game, stalled), last: script[step - 1], problem }, seed);
}

/** Replays a failure's record as `turnlog replay` does. If the record really stalls, this does too. */
export function replayFailure(game: Game, { record }: Failure): void {
  const opened = unwrap(openText(game, record));
  Array.from(replayStrict(opened, runnerOf(opened)));
}
