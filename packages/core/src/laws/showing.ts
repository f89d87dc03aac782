/** The laws of what is shown and stored: it must not throw, be ambiguous, or be more than JSON. */
import { choicesOf, dataOf, optionsOf } from '../engine/choices.js';
import { gameOf, type Match } from '../engine/match.js';
import { labelOf } from '../engine/options-as-text.js';
import { openSetup, tell, viewOf } from '../engine/secrets.js';
import { pictureOf, renderMatch } from '../engine/show.js';
import type { Transition } from '../engine/step.js';
import { findNonJson, notJsonAt } from '../json/limits.js';
import { quote } from '../problem/format-problem.js';
import type { Fault } from './law.js';

function audiencesOf(match: Match): (number | null)[] {
  const { view, picture } = gameOf(match);
  return view || picture ? [null, ...match.seats.keys()] : [null];
}

/** Calls all that shows a match, for each seat and for an onlooker. */
export function showMatch(match: Match): undefined {
  for (const seat of audiencesOf(match)) {
    viewOf(match, seat);
    renderMatch(match, seat);
    pictureOf(match, seat);
  }
}

/** Calls all that tells of a step. */
export function showStep(transition: Transition): undefined {
  const { before } = transition;
  const game = gameOf(before);
  for (const seat of audiencesOf(before))
    for (const told of tell(transition, seat).events) game.describe?.(told, openSetup(game, before.setup));
}

/** A decision that nobody could type, because another has its label. */
export function sharedLabel(match: Match): Fault {
  const seen = new Set<string>();
  for (const { seat, decision, form } of choicesOf(match.next).flatMap(optionsOf)) {
    if (form !== undefined) continue;
    const label = labelOf(gameOf(match), decision);
    if (seen.has(`${seat} ${label}`)) return `two legal decisions have the label ${quote(label)}.`;
    seen.add(`${seat} ${label}`);
  }
  return undefined;
}

/** Something in the state, the events or the choices that JSON cannot hold. What was there `before` is not looked at again. */
export function notPlainJson({ state, next }: Match, events: readonly unknown[], before?: Match): string | undefined {
  const path =
    findNonJson({ events, state }, {}, { state: before?.state }) ??
    choicesOf(next)
      .map((choice) => findNonJson(dataOf(choice)))
      .find(Boolean);
  return path && notJsonAt(path);
}
