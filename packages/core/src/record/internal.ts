/** `#core/record`: what the command and the page use of this room. It is not published. */
export { type ParsedRecord, parseRecord, warningsOf } from './parse-record.js';
export type { Player, Seated } from './seated-line.js';
