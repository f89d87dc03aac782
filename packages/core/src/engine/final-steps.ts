/** Which steps `undo` cannot go back past. */
import { gameOf, WAITING } from './match.js';
import { needsOneMore } from './question.js';
import type { Transition } from './step.js';

/** Why no decision can be taken back past this step, if that is so. Seats read this, so it names no event. */
export function whyFinal({ before, step, after }: Transition): string | undefined {
  const { view, undoable } = gameOf(before);
  const { draws, events, outcome } = step;
  if (outcome) return 'the game is over.';
  if (draws.length > 0) return 'chance has been drawn since the last decision.';
  const question = before[WAITING]?.question;
  if (question && !needsOneMore(question)) return undefined;
  if (question && question.choices.length > 1) return 'the last decision has opened the sealed answers.';
  if (!view) return undefined;
  // A question can show as much as an event, such as the top cards of a deck.
  const onlyAsks = events.length === 0 && after[WAITING] !== null;
  return onlyAsks || events.some(({ type }) => !undoable?.includes(type))
    ? 'something has happened since the last decision that the game does not list as "undoable".'
    : undefined;
}
