/** `#core/games`: what the command and the page use of this room. It is not published. */
export { BUNDLED_NAMES } from './bundled-names.js';
export { alignColumns, count, figure } from './format-text.js';
