/** `#core/bots`: what the command and the page use of this room. It is not published. */
export { dueBotMove } from './bot-move.js';
export { assertSeating, botsFor, findBot, type SeatBots, type Seating, usualBot } from './bots.js';
export { noSearches, type Searches, whyNoSearch } from './imagine.js';
