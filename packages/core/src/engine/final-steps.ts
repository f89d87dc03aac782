/** Which steps `undo` cannot go back past. */
import type { Game } from '../contract/game.js';
import { type Match, WAITING } from './match.js';
import type { Step } from './runner.js';

/** Why no decision can be taken back past this step, if that is so. Seats read this, so it names no event. */
export function whyFinal(
  { view, undoable }: Game,
  before: Match,
  { draws, events, outcome }: Step,
): string | undefined {
  if (outcome) return 'the game is over.';
  if (draws.length > 0) return 'chance has been drawn since the last decision.';
  if (view)
    return events.every(({ type }) => undoable?.includes(type))
      ? undefined
      : 'something has happened since the last decision that the game does not list as "undoable".';
  const question = before[WAITING]?.question;
  return question?.given.length && question.given.length === question.choices.length - 1
    ? 'the last decision has opened the sealed answers.'
    : undefined;
}
