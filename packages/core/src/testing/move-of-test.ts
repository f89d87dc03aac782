/** The move that an argument of `when` stands for. */
import { choicesOf, findDecision, type Move, seatToMove } from '../engine/choices.js';
import { everyFill } from '../engine/forms.js';
import { gameOf, type Match } from '../engine/match.js';
import { labelOf, parseMove } from '../engine/options-as-text.js';
import { unlessForbidden } from '../engine/why-not.js';
import { canonical } from '../json/canonical.js';
import { isJsonObject } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { callAtStep, problemIn, refuseInput } from '../problem/problem-error.js';
import { moveOfLine } from '../replay/play-decisions.js';

/** A label cannot be read backwards, so the fills of a form are labelled one by one, up to so many. */
const MOST_FILLS = 100_000;

/** The filled forms of a seat that have this label, and whether all of them were looked at. */
function fillsLabelled(match: Match, seat: number, label: string): { found: unknown[]; isComplete: boolean } {
  const found = new Map<string, unknown>();
  let isComplete = true;
  for (const choice of choicesOf(match.next, seat)) {
    for (const form of choice.forms ?? []) {
      let fills = 0;
      for (const fill of everyFill(form)) {
        if (++fills > MOST_FILLS) break;
        if (labelOf(gameOf(match), fill) === label) found.set(canonical(findDecision(choice, fill)), fill);
      }
      isComplete &&= fills <= MOST_FILLS;
    }
  }
  return { found: [...found.values()], isComplete };
}

/** The filled form with this label: of the first seat that is asked, or of the one that is named before a colon. */
function filledMove(match: Match, typed: string): Move | undefined {
  const place = { step: match.step + 1 };
  const [, who, rest = ''] = /^([^:]+):(.*)$/s.exec(typed) ?? [];
  const named = match.seats.findIndex(({ name }, seat) => who === name || who === String(seat));
  const [seat, label] = named < 0 ? [seatToMove(match.next)!, typed.trim()] : [named, rest.trim()];
  const { found, isComplete } = callAtStep(match.step, () => fillsLabelled(match, seat, label));
  if (found.length > 1)
    refuseInput(`${quote(label)} could be ${quote(found[0])} or ${quote(found[1])}. Give the value.`, place);
  if (found.length === 0 && !isComplete)
    refuseInput(
      `${quote(label)} is no legal decision's label, nor that of a form's first ${MOST_FILLS} fills. Give the value.`,
      place,
    );
  return found.length === 0 ? undefined : { seat, decision: found[0] };
}

function moveOfLabel(match: Match, typed: string): Move {
  try {
    return parseMove(gameOf(match), match, typed);
  } catch (error) {
    const filled = problemIn(error).kind === 'illegal' && gameOf(match).label && filledMove(match, typed);
    if (!filled) throw error;
    return unlessForbidden(match, filled);
  }
}

function isMove(given: unknown): given is Move {
  return isJsonObject(given) && Object.keys(given).toSorted().join() === 'decision,seat';
}

/** The move for a label, for `{ seat, decision }` or for a decision's value. It throws if `whyNot` forbids it. */
export function moveOfTest(match: Match, given: unknown): Move {
  if (typeof given === 'string') return moveOfLabel(match, given);
  return unlessForbidden(match, isMove(given) ? given : moveOfLine(match.next, { decision: given }));
}
