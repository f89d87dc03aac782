import { findDecision, type SeatView } from '#core/screen';

/** The first of a seat's choices that this decision fits. */
export function choiceWith(choices: SeatView['choices'], decision: unknown): SeatView['choices'][number] | undefined {
  return choices.find((choice) => findDecision(choice, decision) !== undefined);
}
