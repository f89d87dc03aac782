/** `#core/screen`: all that a screen of a game in play may use of the engine. Nothing here gives a match or a recording. */
export { whyNoSearch } from '../bots/imagine.js';
export { checkAnswer, describeBlank, everyAnswer } from '../engine/blanks.js';
export { acceptMove, choicesOf, findDecision, type Move, seatsAsked, seatToMove } from '../engine/choices.js';
export { blanksOf, fillIn, withAnswers } from '../engine/forms.js';
export {
  type LabelledOption,
  labelledOptions,
  labelOf,
  labelOfItem,
  parseAnswer,
  type MatchOnScreen,
  promptsFor,
  readMove,
} from '../engine/options-as-text.js';
export { storableSetup } from '../engine/parse-setup.js';
export type { RulesInUse, ToldStep } from '../engine/secrets.js';
export type { SeatView } from '../live/for-a-seat.js';
export { playersIn } from '../live/players.js';
export { describeEvent, describeOutcome, describeStep } from '../live/story.js';
export type { Seen, Table } from '../live/table.js';
export type { Player, Seated } from '../record/seated-line.js';
export { rulesOf } from '../replay/open-record.js';
export { boundsOf, formInWords } from './form-in-words.js';
export * from './seen.js';
