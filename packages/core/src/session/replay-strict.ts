import { isLeft, left } from 'fp-ts/lib/Either.js';
import type { Position, Runner, Step } from '../engine/runner.js';
import { searchForEnd } from '../laws/can-end.js';
import { LawChecker } from '../laws/law-checker.js';
import { badNext, LAWS } from '../laws/laws.js';
import { metricsOf } from '../laws/metrics-law.js';
import { fitsGame, playTwin } from '../laws/secrets-law.js';
import { badInput, type Problem, problemOf, type TwinChange } from '../problem/problem.js';
import type { ParsedRecord } from '../record/parse-record.js';
import { DigestChecker, diverged } from './digest-checker.js';
import { lastSafeStep, type OpenRecord, runnerOf } from './open-record.js';
import type { Steps } from './play-loop.js';
import { playDecisions, type ReadLimits } from './recorded-moves.js';

/** What it means for the record that a step could not be taken. Nothing, if the game just stops there. */
function meaningOf(problem: Problem, { checked }: ParsedRecord): Problem | undefined {
  if (problem.step === undefined) return problem;
  if (problem.step <= checked) return diverged(problem.step, problem);
  if (problem.kind === 'outOfDraws') return undefined;
  return problem.kind === 'threw' ? problem : diverged(problem.step, problem);
}

const STEPS_TO_PROVE_AGAIN = 100_000;

/** The law that the last step of a failed record still breaks. */
function stillBroken({ game, record, start, coming }: OpenRecord): Problem | undefined {
  // Such a record can only have failed in play, and that shows in any replay.
  if (coming.length > 0) return undefined;
  const { law, step, twin } = record.failed!;
  const checker = new LawChecker(game, start, {
    level: 'compare',
    shows: (match) => law === LAWS.noThrow && match.step === step,
  });
  const played = { matches: [start], steps: [] as Step[] };
  for (const taken of playDecisions(checker, record, { to: step, maxSteps: Infinity })) {
    if (isLeft(taken)) break;
    if (law !== LAWS.secrets) continue;
    played.matches.push(checker.position);
    played.steps.push(taken.right);
  }
  if (checker.problem) return checker.problem;
  if (law === LAWS.metrics) return problemOf(metricsOf(game, checker.position));
  if (law === LAWS.canEnd) return searchForEnd(game, checker.position, STEPS_TO_PROVE_AGAIN).problem;
  const change = twin as TwinChange | undefined;
  return change && game.secrets && fitsGame(change, played) ? playTwin(game, played, change).problem : undefined;
}

/**
 * Plays a record again, checking it as it goes. A step that differs is still given, and then its problem.
 * A state that differs comes last, and only if nothing else is wrong. The runner must stand at the record's start.
 */
export function* replayStrict(
  opened: OpenRecord,
  runner: Runner,
  { to, maxSteps }: ReadLimits = {},
  digests: DigestChecker = new DigestChecker(opened),
): Steps<Step> {
  if (to !== undefined && !(Number.isInteger(to) && to >= 0)) return yield left(badInput(`there is no step ${to}.`));
  const { record } = opened;
  let problem: Problem | undefined;
  let drawsRanOut = false;
  for (const taken of playDecisions(runner, record, {
    to: Math.min(to ?? Infinity, record.end ?? Infinity),
    maxSteps,
  })) {
    if (isLeft(taken)) {
      problem = meaningOf(taken.left, record);
      drawsRanOut = !problem;
      break;
    }
    yield taken;
    problem = digests.step(taken.right, runner.position.state);
    if (problem) break;
  }

  const { position } = runner;
  if (position.step !== to && !drawsRanOut) problem ??= digests.leftOver(position);
  if (problem?.kind !== 'diverged') problem = digests.checkpointMismatch() ?? problem;
  if (position.step !== to) problem ??= badNext(position);
  if (position.step !== to && position.step === record.failed?.step) problem ??= stillBroken(opened);
  if (to !== undefined && position.step !== to) {
    problem ??= badInput(`there is no step ${to}: the record ends at step ${position.step}.`);
  }
  problem ??= digests.stateMismatch();
  if (problem) yield left(problem);
}

/** Where a replay has stopped, and what is wrong there, if anything. */
export interface Stop extends Pick<DigestChecker, 'newStateDigests'> {
  readonly position: Position;
  readonly problem: Problem | undefined;
}

/** Replays a whole record. The result in place counts only as far as the record's digests confirm it. */
export function replayToEnd(opened: OpenRecord, { maxSteps }: ReadLimits): Stop {
  const on = (runner: Runner): Stop => {
    const digests = new DigestChecker(opened);
    let problem;
    for (const taken of replayStrict(opened, runner, { maxSteps }, digests)) if (isLeft(taken)) problem = taken.left;
    return { position: runner.position, problem, newStateDigests: digests.newStateDigests };
  };
  const fast = on(runnerOf(opened, true));
  const confirmed = fast.problem ? fast.problem.kind === 'tooManySteps' : fast.position.step <= opened.record.checked;
  return confirmed ? fast : on(runnerOf(opened));
}

/**
 * The problem with a record whose game goes on by itself past `maxSteps`. Readers that do much with each step ask
 * this first: it takes the steps in place and digests none, so it finds out several times sooner than they would.
 */
export function endlessPlay(opened: OpenRecord, limits: ReadLimits): Problem | undefined {
  const { record } = opened;
  if (limits.to !== undefined || record.end === record.checked) return undefined;
  for (const taken of playDecisions(runnerOf(opened, true), record, {
    to: lastSafeStep(record) ?? record.end,
    maxSteps: limits.maxSteps,
  })) {
    if (isLeft(taken) && taken.left.kind === 'tooManySteps') return taken.left;
  }
  return undefined;
}
