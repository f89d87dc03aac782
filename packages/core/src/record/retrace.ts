import { isLeft, left } from 'fp-ts/lib/Either.js';
import type { GameTypes } from '../engine/game.js';
import { deadEnd } from '../engine/laws.js';
import { badInput, type Problem } from '../engine/problem.js';
import type { Step } from '../engine/rules.js';
import type { Runner } from '../engine/runner.js';
import { Audit, diverged } from './audit.js';
import { follow, type ReadLimits, type Steps } from './follow.js';
import type { OpenRecord } from './open-record.js';
import type { ParsedRecord } from './parse-record.js';

/** What it means for the record that a step could not be taken. Nothing, if the game just stops there. */
function meaningOf(problem: Problem, { checked }: ParsedRecord): Problem | undefined {
  if (problem.step === undefined) return problem;
  if (problem.step <= checked) return diverged(problem.step, problem);
  if (problem.kind === 'outOfDraws') return undefined;
  return problem.kind === 'threw' ? problem : diverged(problem.step, problem);
}

/**
 * Plays a record again, checking it as it goes. A step that differs is still given, and then its problem.
 * The runner must stand at the record's start.
 */
export function* retrace<T extends GameTypes>(
  opened: OpenRecord<T>,
  runner: Runner<T>,
  { to, maxSteps }: ReadLimits = {},
): Steps<Step<T>> {
  const { record, start } = opened;
  const audit = new Audit(opened);
  let problem: Problem | undefined;
  let drawsRanOut = false;
  for (const taken of follow(runner, record, { to: Math.min(to ?? Infinity, record.end ?? Infinity), maxSteps })) {
    if (isLeft(taken)) {
      problem = meaningOf(taken.left, record);
      drawsRanOut = !problem;
      break;
    }
    yield taken;
    problem = audit.step(taken.right);
    if (problem) break;
  }

  const position = runner.position();
  if (position.step !== to && !drawsRanOut) problem ??= audit.leftOver(position);
  if (problem?.kind !== 'diverged') problem = audit.doubt() ?? problem;
  if (position.step !== to) problem ??= deadEnd({ ...position, seats: start.seats });
  if (to !== undefined && position.step !== to) {
    problem ??= badInput(`there is no step ${to}: the record ends at step ${position.step}.`);
  }
  if (problem) yield left(problem);
}
