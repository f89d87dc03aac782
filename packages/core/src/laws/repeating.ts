/** The laws that take a step again in some other way, and compare. */
import { diceOf, scripted } from '../engine/dice.js';
import { FastRunner } from '../engine/fast-runner.js';
import { gameOf, type Match, startMatch, WAITING, withFields } from '../engine/match.js';
import { foldEvents, inputOf, repeatStep, type Transition } from '../engine/step.js';
import { copy, frozenCopy, sameJson } from '../json/json.js';
import { differences, type Path } from '../json/paths.js';
import { formatCause, quote } from '../problem/format-problem.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import { problemAt, unlessProblem } from '../problem/problem-error.js';
import type { Fault, PlayedGame } from './law.js';

const OUTSIDE = 'Look for Math.random, the clock, or a variable in the module.';

/** Where two values first differ, and how, if they do. */
export function firstDifference(a: unknown, b: unknown, path: Path = []): string | undefined {
  const [first] = differences(a, b, path);
  return first && `${first.path}: ${quote(first.a)} against ${quote(first.b)}`;
}

/** Whether one setup gives two different starts. */
export function startsTwoWays(start: Match): Fault {
  const partsOf = (match: Match | undefined): unknown => [match?.state, match?.next, match?.seats];
  const again = unlessProblem(() => startMatch(gameOf(start), start.setup));
  return sameJson(partsOf(start), partsOf(again)) ? undefined : `one setup gave two different starts. ${OUTSIDE}`;
}

function repeatsFrom(before: Match, { step, after }: Transition): boolean {
  const again = unlessProblem(() => repeatStep(before, inputOf(step)));
  return sameJson([step, after.state, after.next], [again?.step, again?.after.state, again?.after.next]);
}

/** Whether the same step goes otherwise a second time. */
export function goesTwoWays(transition: Transition): Fault {
  if (repeatsFrom(transition.before, transition)) return undefined;
  return `the same step, with the same draws, went two ways. ${OUTSIDE}`;
}

/** Whether a step goes otherwise from a copy of its state, which shares no object with the setup or the module. */
export function differsAfterSaving(transition: Transition): Fault {
  const { before } = transition;
  const stored = withFields(before, { state: frozenCopy(before.state), [WAITING]: frozenCopy(before[WAITING]) });
  if (repeatsFrom(stored, transition)) return undefined;
  return `saved at step ${before.step} and loaded, the game is another. Look for a rule that compares objects by identity, or keeps something in the module.`;
}

/** Whether the events alone leave another state than the rule did. */
export function differsFromEvents({ before, step, after }: Transition): Fault {
  let where: string | undefined;
  try {
    where = firstDifference(after.state, foldEvents(before, step.events), ['state']);
  } catch (error) {
    where = `folding them threw ${String(error)}`;
  }
  const mend = 'Change the state only in "evolve", and emit a new object each time.';
  return where && `the rule and its events alone leave different states (${where}). ${mend}`;
}

/** Whether a game that says `inPlace` goes otherwise so. An object in two places does its harm only in a later step. */
export function differsInPlace({ start, transitions }: PlayedGame): Fault {
  if (!gameOf(start).inPlace) return undefined;
  const runner = new FastRunner(gameOf(start));
  runner.start(start.state, start, diceOf(scripted(transitions.flatMap(({ step }) => step.draws))));
  for (const { step, after } of transitions) {
    const events: unknown[] = [];
    runner.listen((event) => events.push(copy(event)));
    let where: string | undefined;
    try {
      runner.takeStep(step.seat, step.decision);
      const { next, state } = runner;
      where = firstDifference({ events: step.events, next: after.next, state: after.state }, { events, next, state });
    } catch (error) {
      where = formatCause(problemAt(step.step, error));
    }
    const mend = 'Look for one object that is in the state twice, or in the setup too. Or leave out "inPlace".';
    if (where) return brokenLaw(LAWS.runnersAgree, step.step, `the step goes otherwise in place (${where}). ${mend}`);
  }
  return undefined;
}
