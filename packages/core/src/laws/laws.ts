/** The laws that can be asked of one match or one step, with nothing else to compare it to. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Drawn } from '../contract/chance.js';
import type { Outcome } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import { choicesOf, dataOf, faultOfChoice, isSeat, optionsOf } from '../engine/choices.js';
import type { Match } from '../engine/match.js';
import { labelOf } from '../engine/options-as-text.js';
import type { Position, Step } from '../engine/runner.js';
import { sameJson } from '../json/json.js';
import { findNonJson } from '../json/limits.js';
import { differences, type Path } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import { callAtStep, catchProblem } from '../problem/problem-error.js';
import type { Leak, Problem } from '../problem/problem.js';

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
  secrets: 'Secrets are kept',
  canEnd: 'The game can end',
  sameAsBefore: 'Same as before',
  metrics: 'Metrics are numbers',
} as const;

/** The laws that take a step again, and compare. Shrinking asks them only when one of them is broken. */
export const COMPARING_LAWS: readonly unknown[] = [LAWS.deterministic, LAWS.stateIsEvents, LAWS.runnersAgree];

/** The problem of a broken law. */
export function brokenLaw(law: string, step: number, cause: string): Problem {
  return { kind: 'brokeLaw', law, step, cause };
}

/** The law that a problem breaks, if it is the game's fault rather than its input's. */
export function lawOf(problem: Problem): string | undefined {
  if (problem.kind === 'threw') return LAWS.noThrow;
  return problem.kind === 'brokeLaw' ? problem.law : undefined;
}

/** What is wrong with an outcome at a table of so many seats, if anything. */
function faultOfOutcome({ winners, scores }: Outcome, seats: number): string | undefined {
  if (!winners.every((seat, at) => isSeat(seat, seats) && winners.indexOf(seat) === at))
    return `the winners are ${quote(winners)}, and must be different seats from 0 to ${seats - 1}.`;
  if (scores && !(Array.isArray(scores) && scores.length === seats && scores.every(Number.isFinite)))
    return `the scores are [${String(scores)}], and must be one finite number for each of the ${seats} seats.`;
  return undefined;
}

/** A choice that nobody could make, or an outcome that does not fit the table. */
export function badNext({ next, seats, step }: Pick<Position, 'next' | 'seats' | 'step'>): Problem | undefined {
  const fault = next.kind === 'over' ? faultOfOutcome(next, seats.length) : faultOfChoice(next, seats.length);
  return fault === undefined ? undefined : brokenLaw(next.kind === 'over' ? LAWS.outcome : LAWS.noDeadEnd, step, fault);
}

/** A decision that nobody could type, because another has its label. */
export function sharedLabel(game: Game, match: Match): Problem | undefined {
  const seats = new Set(choicesOf(match.next).map(({ seat }) => seat));
  for (const seat of seats) {
    const decisions = choicesOf(match.next, seat)
      .flatMap(optionsOf)
      .filter(({ form }) => form === undefined);
    const labels = catchProblem(() =>
      callAtStep(match.step, () => decisions.map(({ decision }) => labelOf(game, decision))),
    );
    if (isLeft(labels)) return labels.left;
    const seen = new Set<string>();
    const twin = labels.right.find((label) => seen.size === seen.add(label).size);
    if (twin !== undefined)
      return brokenLaw(LAWS.noDeadEnd, match.step, `two legal decisions have the label ${quote(twin)}.`);
  }
  return undefined;
}

/** Something in the state, the events or the legal decisions that JSON cannot hold. */
export function notPlainJson(
  { state, next, step }: Match,
  events: readonly unknown[],
  before?: Match,
): Problem | undefined {
  const path =
    findNonJson({ events, state }, {}, { state: before?.state }) ??
    choicesOf(next)
      .map((choice) => findNonJson(dataOf(choice)))
      .find(Boolean);
  const mend = 'Use finite numbers, null, arrays and object literals.';
  return path && brokenLaw(LAWS.plainJson, step, `${path.join('.')} is not plain JSON. ${mend}`);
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
      if (holds !== true) return brokenLaw(law, step, `this ${what} gave ${quote(holds)}.`);
    } catch (error) {
      return { kind: 'brokeLaw', law, step, cause: `this ${what} threw ${String(error)}`, error };
    }
  }
  return undefined;
}

/** The first of the game's `invariants` that does not hold. */
export function brokenInvariant(game: Game, match: Position): Problem | undefined {
  return firstBroken(game.invariants, match.state, match, 'invariant');
}

/** The first of the game's `properties` that this step breaks. */
export function brokenProperty(
  game: Game,
  before: Pick<Position, 'state'>,
  { match, step }: { readonly match: Position; readonly step: Step },
  draws: readonly Drawn[],
): Problem | undefined {
  const { seat, decision, events } = step;
  const change = { before: before.state, seat, decision, draws, events, after: match.state };
  return firstBroken(game.properties, change, match, 'property');
}

/** The first law that a match breaks all by itself, or with the events that led to it. */
export function brokenInMatch(game: Game, match: Match, events: readonly unknown[]): Problem | undefined {
  return badNext(match) ?? sharedLabel(game, match) ?? notPlainJson(match, events) ?? brokenInvariant(game, match);
}

/** Where two values first differ, and how, if they do. */
export function firstDifference(a: unknown, b: unknown, path: Path = []): string | undefined {
  if (sameJson(a, b)) return undefined;
  const [first] = differences(a, b, path);
  return first && `${first.path}: ${quote(first.a)} against ${quote(first.b)}`;
}

/** Who could tell which twin from the game, if the problem is a secret that was given away. */
export function leakOf(problem: Problem): Leak | undefined {
  return problem.kind === 'brokeLaw' ? problem.leak : undefined;
}
