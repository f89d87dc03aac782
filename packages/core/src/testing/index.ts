export { assertLaws, assertReplays } from './assertions.js';
export { drawsForShuffle } from './draws-for-shuffle.js';
export { given } from './given.js';
