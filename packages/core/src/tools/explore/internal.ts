/** `#core/tools/explore`: what the command and the page use of this room. It is not published. */
export { explore, type ExploreOptions, type ExploreReport, MAX_STATES } from './explore.js';
export { MAX_BRANCHES } from './state-graph.js';
