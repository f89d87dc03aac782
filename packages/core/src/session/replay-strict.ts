import { isLeft, left } from 'fp-ts/lib/Either.js';
import type { DecisionOf, GameTypes } from '../contract/game.js';
import { diceOf } from '../engine/dice.js';
import { CHANCE } from '../engine/match.js';
import type { Step } from '../engine/rules.js';
import { inPlaceRunner, type Runner } from '../engine/runner.js';
import { LawChecker } from '../laws/law-checker.js';
import { badNext, LAWS } from '../laws/laws.js';
import { badInput, type Problem } from '../problem/problem.js';
import type { ParsedRecord } from '../record/parse-record.js';
import { DigestChecker, diverged } from './digest-checker.js';
import type { OpenRecord } from './open-record.js';
import { follow, type ReadLimits, type Steps } from './play-loop.js';

/** What it means for the record that a step could not be taken. Nothing, if the game just stops there. */
function meaningOf(problem: Problem, { checked }: ParsedRecord): Problem | undefined {
  if (problem.step === undefined) return problem;
  if (problem.step <= checked) return diverged(problem.step, problem);
  if (problem.kind === 'outOfDraws') return undefined;
  return problem.kind === 'threw' ? problem : diverged(problem.step, problem);
}

/** The law that the last step of a failed record still breaks. */
function stillBroken<T extends GameTypes>({ game, record, start }: OpenRecord<T>): Problem | undefined {
  const checker = new LawChecker(game, start, { comparing: true, showing: record.failed!.law === LAWS.noThrow });
  const dice = diceOf(start[CHANCE]);
  let problem = checker.checkStart();
  let used = 0;
  while (checker.match.step < record.failed!.step) {
    const { next } = checker.match;
    const decision = next.kind === 'choice' && record.decisions[used++]?.decision;
    const examined = checker.take(
      next.kind === 'choice' ? { seat: next.seat, decision: decision as DecisionOf<T> } : undefined,
      dice,
    );
    problem = examined.problem;
    if (!examined.step) break;
  }
  return problem;
}

/**
 * Plays a record again, checking it as it goes. A step that differs is still given, and then its problem.
 * The runner must stand at the record's start.
 */
export function* replayStrict<T extends GameTypes>(
  opened: OpenRecord<T>,
  runner: Runner<T>,
  { to, maxSteps }: ReadLimits = {},
): Steps<Step<T>> {
  if (to !== undefined && !(Number.isInteger(to) && to >= 0)) return yield left(badInput(`there is no step ${to}.`));
  const { record, start } = opened;
  const digests = new DigestChecker(opened);
  let problem: Problem | undefined;
  let drawsRanOut = false;
  for (const taken of follow(runner, record, { to: Math.min(to ?? Infinity, record.end ?? Infinity), maxSteps })) {
    if (isLeft(taken)) {
      problem = meaningOf(taken.left, record);
      drawsRanOut = !problem;
      break;
    }
    yield taken;
    problem = digests.step(taken.right);
    if (problem) break;
  }

  const position = runner.position();
  if (position.step !== to && !drawsRanOut) problem ??= digests.leftOver(position);
  if (problem?.kind !== 'diverged') problem = digests.doubt() ?? problem;
  if (position.step !== to) problem ??= badNext({ ...position, seats: start.seats });
  if (position.step !== to && position.step === record.failed?.step) problem ??= stillBroken(opened);
  if (to !== undefined && position.step !== to) {
    problem ??= badInput(`there is no step ${to}: the record ends at step ${position.step}.`);
  }
  if (problem) yield left(problem);
}

/**
 * The problem with a record whose game goes on by itself past `maxSteps`. Readers that do much with each step ask
 * this first: it takes the steps in place and digests none, so it finds out several times sooner than they would.
 */
export function endlessPlay<T extends GameTypes>(
  { game, record, start }: OpenRecord<T>,
  limits: ReadLimits,
): Problem | undefined {
  if (limits.to !== undefined || record.end === record.checked) return undefined;
  for (const taken of follow(inPlaceRunner(game, start), record, { to: record.end, maxSteps: limits.maxSteps })) {
    if (isLeft(taken) && taken.left.kind === 'tooManySteps') return taken.left;
  }
  return undefined;
}
