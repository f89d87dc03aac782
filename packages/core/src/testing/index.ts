export { assertLaws, assertReplays } from './assertions.js';
export { drawsForShuffle } from './draws-for-shuffle.js';
export { type Given, given, type Then } from './given.js';
export type { GivenOptions } from './position.js';
