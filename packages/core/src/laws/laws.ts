/** The laws that can be asked of one match or one step, with nothing else to compare it to. */
import type { Drawn } from '../contract/chance.js';
import type { Outcome } from '../contract/choice.js';
import type { Game, GameTypes } from '../contract/game.js';
import { labelOf } from '../engine/decision-labels.js';
import type { Match, StepResult } from '../engine/match.js';
import { problemAt } from '../engine/rules.js';
import { findNonJson } from '../json/limits.js';
import { quote } from '../problem/format-problem.js';
import { ProblemError } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';

/** The laws that every game must keep. A fault that breaks several is reported under the first. */
export const LAWS = {
  noThrow: 'No rule throws',
  returns: 'Every rule returns',
  noDeadEnd: 'No dead end',
  outcome: 'The outcome fits the seats',
  deterministic: 'Deterministic',
  plainJson: 'Plain JSON',
  stateIsEvents: 'The state is its events',
  runnersAgree: 'The runners agree',
  saving: 'Saving changes nothing',
  legalBots: 'Bots play legally',
} as const;

/** The problem of a broken law. */
export function broke(law: string, step: number, cause: string): Problem {
  return { kind: 'brokeLaw', law, step, cause };
}

/** The law that a problem breaks, if it is the game's fault rather than its input's. */
export function lawOf(problem: Problem): string | undefined {
  if (problem.kind === 'threw') return LAWS.noThrow;
  return problem.kind === 'brokeLaw' ? problem.law : undefined;
}

/** Whether this stands for a call that would never return. Only whoever watches the clock can throw one. */
export function isStall(error: unknown): error is ProblemError {
  return error instanceof ProblemError && lawOf(error.cause) === LAWS.returns;
}

/** What is wrong with an outcome at a table of so many seats, if anything. */
export function faultOfOutcome({ winners, scores }: Outcome, seats: number): string | undefined {
  if (!winners.every((seat, at) => Number.isInteger(seat) && seat >= 0 && seat < seats && winners.indexOf(seat) === at))
    return `the winners are ${quote(winners)}, and must be different seats from 0 to ${seats - 1}.`;
  if (scores && !(Array.isArray(scores) && scores.length === seats && scores.every(Number.isFinite)))
    return `the scores are [${String(scores)}], and must be one finite number for each of the ${seats} seats.`;
  return undefined;
}

/** A choice that nobody could make, or an outcome that does not fit the table. */
export function badNext<T extends GameTypes>({
  next,
  seats,
  step,
}: Pick<Match<T>, 'next' | 'seats' | 'step'>): Problem | undefined {
  const fault = next.kind === 'over' && faultOfOutcome(next, seats.length);
  if (fault) return broke(LAWS.outcome, step, fault);
  if (next.kind !== 'choice' || (seats[next.seat] && next.legal.length > 0)) return undefined;
  return broke(
    LAWS.noDeadEnd,
    step,
    `seat ${next.seat} is asked, but ${seats[next.seat] ? 'has no legal decision' : 'does not exist'}.`,
  );
}

/** A decision that nobody could type, because another has its label. */
export function sharedLabel<T extends GameTypes>(game: Game<T>, { next, step }: Match<T>): Problem | undefined {
  if (next.kind !== 'choice') return undefined;
  const labels = new Set<string>();
  try {
    for (const decision of next.legal) {
      const label = labelOf(game, decision);
      if (labels.has(label)) return broke(LAWS.noDeadEnd, step, `two legal decisions have the label ${quote(label)}.`);
      labels.add(label);
    }
    return undefined;
  } catch (error) {
    return problemAt(step, error);
  }
}

/** Something in the state, the events or the legal decisions that JSON cannot hold. */
export function notPlainJson<T extends GameTypes>(
  { state, next, step }: Match<T>,
  events: readonly unknown[],
  before?: Match<T>,
): Problem | undefined {
  const path = findNonJson(
    { events, state, legal: next.kind === 'choice' ? next.legal : null },
    {},
    { state: before?.state },
  );
  return (
    path &&
    broke(
      LAWS.plainJson,
      step,
      `${path.join('.')} is not plain JSON. Use finite numbers, null, arrays and object literals.`,
    )
  );
}

function firstBroken<Subject, Setup>(
  laws: Readonly<Record<string, (subject: Subject, setup: Setup) => boolean>> = {},
  subject: Subject,
  { setup, step }: { readonly setup: Setup; readonly step: number },
  what: string,
): Problem | undefined {
  for (const law in laws) {
    try {
      const holds: unknown = laws[law]!(subject, setup);
      if (holds !== true) return broke(law, step, `this ${what} gave ${quote(holds)}.`);
    } catch (error) {
      if (isStall(error)) return { ...error.cause, step };
      return { kind: 'brokeLaw', law, step, cause: `this ${what} threw ${String(error)}`, error };
    }
  }
  return undefined;
}

/** The first of the game's `invariants` that does not hold. */
export function brokenInvariant<T extends GameTypes>(game: Game<T>, match: Match<T>): Problem | undefined {
  return firstBroken(game.invariants, match.state, match, 'invariant');
}

/** The first of the game's `properties` that this step breaks. */
export function brokenProperty<T extends GameTypes>(
  game: Game<T>,
  before: Match<T>,
  { match, step }: StepResult<T>,
  draws: readonly Drawn[],
): Problem | undefined {
  const change = {
    before: before.state,
    seat: step.seat,
    decision: step.decision,
    draws,
    events: step.events,
    after: match.state,
  };
  return firstBroken(game.properties, change, match, 'property');
}

/** The first law that a match breaks all by itself, or with the events that led to it. */
export function brokenInMatch<T extends GameTypes>(
  game: Game<T>,
  match: Match<T>,
  events: readonly unknown[],
): Problem | undefined {
  return badNext(match) ?? sharedLabel(game, match) ?? notPlainJson(match, events) ?? brokenInvariant(game, match);
}
