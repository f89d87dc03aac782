/** `#core/live`: what the command and the page use of this room. It is not published. */
export { catchUp, type Followed } from './catch-up.js';
export { canUndo, viewOfNothing } from './for-a-seat.js';
export { type Enough, Host, type ToldBefore } from './host.js';
export { loadOpened } from './load.js';
export { playOn } from './play-on.js';
export { botsOfSeats, playerNamed, playersIn, seatedIn, seatPlayers } from './players.js';
export { changeDraws, type Recording, save, startRecording, takeText } from './recording.js';
export {
  audienceOf,
  describeEvent,
  describeFailedStep,
  describeNewVersion,
  describeOutcome,
  describeStep,
  formatEvent,
} from './story.js';
