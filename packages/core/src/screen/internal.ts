/** `#core/screen`: all that a screen of a game in play may use of the engine. Nothing here gives a match or a recording. */
export { checkAnswer, describeBlank } from '../engine/blanks.js';
export { acceptMove, choicesOf, type Move, seatsAsked, seatToMove } from '../engine/choices.js';
export { blanksOf, withAnswers } from '../engine/forms.js';
export {
  type LabelledOption,
  labelledOptions,
  labelOf,
  labelOfItem,
  parseAnswer,
  type Position,
  promptsFor,
  readMove,
} from '../engine/options-as-text.js';
export type { RulesInUse, ToldStep } from '../engine/secrets.js';
export { sentenceIn } from '../engine/why-not.js';
export type { SeatView } from '../live/for-a-seat.js';
export { describeEvent, describeOutcome, describeStep } from '../live/story.js';
export type { Seen, Table } from '../live/table.js';
export * from './seen.js';
