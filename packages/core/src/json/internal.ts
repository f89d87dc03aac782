/** `#core/json`: what the command and the page use of this room. It is not published. */
export { hash } from './hash.js';
export { type DeepReadonly, formatValue, isJsonObject, sameJson } from './json.js';
export { MAX_DEPTH } from './limits.js';
export { type Difference, fieldOf, type Path } from './paths.js';
export { linesOf } from './text-lines.js';
