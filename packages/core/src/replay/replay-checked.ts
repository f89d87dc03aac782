/** Replaying a record against its digests. */
import { allForbidden } from '../engine/list-moves.js';
import { badNext, gameOf, type Match, type NewVersion, RULES } from '../engine/match.js';
import { withVersions } from '../engine/new-versions.js';
import { moveOf, type Transition } from '../engine/step.js';
import { whyForbidden } from '../engine/why-not.js';
import { brokenAtStart, brokenByGame, brokenByStep } from '../laws/law.js';
import { lawsOf } from '../laws/laws.js';
import { LAWS } from '../problem/law-names.js';
import { problemIn, problemOf, refuse, refuseInput, unlessProblem } from '../problem/problem-error.js';
import { badInput, type Problem, type TwinChange } from '../problem/problem.js';
import type { ParsedRecord } from '../record/parse-record.js';
import { DigestChecker, diverged } from './digest-checker.js';
import type { OpenRecord } from './open-record.js';
import { type DecisionOptions, playDecisions, type ReadLimits, type ReplayedStep } from './play-decisions.js';

/** What it means for the record that the step after this match could not be taken. Nothing, if the game just stops there. */
function meaningOf(problem: Problem, { checked }: ParsedRecord, { step }: Match): Problem | undefined {
  if (problem.step !== step + 1) return problem;
  if (problem.step <= checked) return diverged(problem.step, problem);
  if (problem.kind === 'outOfDraws') return undefined;
  return problem.kind === 'threw' ? problem : diverged(problem.step, problem);
}

const STEPS_TO_PROVE_AGAIN = 100_000;

/** A replay never asks `whyNot`, so a failure that came of it has to be looked for. */
function faultOfWhyNot(law: string, start: Match, last: Transition | undefined): Problem | undefined {
  if (law === LAWS.noDeadEnd) return unlessProblem(() => allForbidden(last?.after ?? start, STEPS_TO_PROVE_AGAIN));
  const tried = law === LAWS.noThrow && last && moveOf(last.step);
  return tried ? problemOf(() => whyForbidden(last.before, tried)) : undefined;
}

/** The law that the last step of a failed record still breaks. */
function stillBroken({ record, start }: OpenRecord, last: Transition | undefined): Problem | undefined {
  // A record whose rules change can only have failed in play, and that shows in any replay.
  if (record.newVersions.length > 0) return undefined;
  const { law, step, twin } = record.failed!;
  const all = lawsOf(gameOf(start));
  const laws = all.filter(({ name, oneStepIn, scope }) => name === law || (!oneStepIn && scope !== 'game'));
  const problem = (last ? brokenByStep(laws, last) : brokenAtStart(laws, start)) ?? faultOfWhyNot(law, start, last);
  if (problem || !laws.some(({ scope }) => scope === 'game')) return problem;
  const transitions = [...playDecisions(start, record, { to: step, maxSteps: Infinity })];
  const context = {
    twins: () => (twin ? [twin as TwinChange] : []),
    stepsForProof: () => STEPS_TO_PROVE_AGAIN,
    measuresUnfinished: true,
  };
  return brokenByGame(laws, { start, transitions }, context);
}

/**
 * Whether the state is still as recorded, by the next digest of it. A step that differs on the way there leaves that
 * unknown, and is no fault of this position: people stop early just to get in front of one.
 */
function stateMismatchAhead(
  record: ParsedRecord,
  from: Match,
  used: number,
  digests: DigestChecker,
): Problem | undefined {
  const next = record.checkpoints.find(({ through, stateDigest }) => through >= from.step && stateDigest !== undefined);
  if (!next) return undefined;
  const problem = problemOf(() => {
    for (const taken of playDecisions(from, record, { to: next.through, decisions: record.decisions.slice(used) })) {
      const difference = digests.step(taken);
      if (difference) refuse(difference);
    }
  });
  return problem ? undefined : digests.stateMismatch();
}

/** How far a record is replayed. */
interface CheckedLimits extends ReadLimits {
  /** The record's changes of version after `to`, if the first match has been given without them. */
  readonly laterVersions?: readonly NewVersion[];
}

/**
 * Plays a record again, and stops where it differs. A step that differs is still given, and then its problem is thrown.
 * A state that differs is thrown at the end, and only if nothing else is wrong. With `to`, the next digest of the state counts too.
 */
export function* replayChecked(
  opened: OpenRecord,
  { to, maxSteps, laterVersions = [] }: CheckedLimits = {},
  digests: DigestChecker = new DigestChecker(opened),
): Generator<ReplayedStep> {
  if (to !== undefined && !(Number.isInteger(to) && to >= 0)) refuseInput(`there is no step ${to}.`);
  const { record, start } = opened;
  let last: Transition | undefined;
  let problem: Problem | undefined;
  let drawsRanOut = false;
  let used = 0;
  try {
    for (const taken of playDecisions(start, record, {
      to: Math.min(to ?? Infinity, record.end ?? Infinity),
      maxSteps,
    })) {
      last = taken;
      if (taken.recorded) used++;
      yield taken;
      problem = digests.step(taken);
      if (problem) break;
    }
  } catch (error) {
    problem = meaningOf(problemIn(error), record, last?.after ?? start);
    drawsRanOut = !problem;
  }

  const match = last?.after ?? start;
  const isAtEnd = match.step !== to;
  if (isAtEnd && !drawsRanOut) problem ??= digests.leftOver(match);
  if (problem?.kind !== 'diverged') problem = digests.checkpointMismatch() ?? problem;
  if (isAtEnd) {
    problem ??= badNext(match);
    if (match.step === record.failed?.step) problem ??= stillBroken(opened, last);
    if (to !== undefined) problem ??= badInput(`there is no step ${to}: the record ends at step ${match.step}.`);
  }
  problem ??= digests.stateMismatch();
  if (!isAtEnd)
    problem ??= stateMismatchAhead(
      record,
      withVersions(match, [...match[RULES].coming, ...laterVersions]),
      used,
      digests,
    );
  if (problem) refuse(problem);
}

/** `replayChecked`, which tells `onDifference` where the record differs, and then follows the game as it plays today. */
export function* replayPastDifference(
  opened: OpenRecord,
  options: ReadLimits & Pick<DecisionOptions, 'finished'>,
  onDifference: (problem: Problem) => void,
): Generator<ReplayedStep> {
  const { record } = opened;
  let match = opened.start;
  let used = 0;
  try {
    for (const taken of replayChecked(opened, options)) {
      match = taken.after;
      if (taken.recorded) used++;
      yield taken;
    }
  } catch (error) {
    const problem = problemIn(error);
    if (problem.kind !== 'diverged' && problem.kind !== 'stateChanged') throw error;
    onDifference(problem);
    if (problem.kind === 'diverged')
      yield* playDecisions(match, record, { ...options, decisions: record.decisions.slice(used) });
  }
}

/** Where a replay has stopped, and what is wrong there, if anything. */
export interface ReplayEnd extends Pick<DigestChecker, 'newStateDigests'> {
  readonly match: Match;
  readonly problem: Problem | undefined;
}

/** Replays a whole record. */
export function replayToEnd(opened: OpenRecord, { maxSteps }: ReadLimits): ReplayEnd {
  const digests = new DigestChecker(opened);
  let match = opened.start;
  const problem = problemOf(() => {
    for (const { after } of replayChecked(opened, { maxSteps }, digests)) match = after;
  });
  return { match, problem, newStateDigests: digests.newStateDigests };
}

/** Refuses a record whose game goes on by itself past `maxSteps`: for a reader that should not begin to show it. */
export function assertNotEndless(opened: OpenRecord, { maxSteps }: ReadLimits): void {
  const { record } = opened;
  if (record.end !== undefined) return;
  const { problem } = replayToEnd(opened, { maxSteps });
  if (problem?.kind === 'tooManySteps') refuse(problem);
}
