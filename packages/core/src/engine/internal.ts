/** `#core/engine`: what the command and the page use of this room. It is not published. */
export { checkAnswer, describeBlank } from './blanks.js';
export { isGenerator } from './check-return-values.js';
export { acceptMove, choicesOf, type Move, seatsAsked, seatToMove } from './choices.js';
export { blanksOf, withAnswers } from './forms.js';
export { gameOf, type Match, scriptOf } from './match.js';
export {
  type LabelledOption,
  labelledOptions,
  labelOf,
  labelOfItem,
  parseAnswer,
  promptsFor,
} from './options-as-text.js';
export { parseSetup, storableSetup } from './parse-setup.js';
export type { MoveSource } from './play-loop.js';
export {
  asksSealed,
  assertSeat,
  type Audience,
  choicesFor,
  givenTo,
  openSetup,
  REFEREE,
  tell,
  type ToldStep,
  viewOf,
} from './secrets.js';
export { renderMatch, seatShownTo } from './show.js';
export type { Step, StepInput, Transition } from './step.js';
export { stepUnderWay, type StepUnderWay } from './step-under-way.js';
