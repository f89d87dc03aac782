import type { DeepReadonly } from '../../contract/index.js';
import type { Setup } from './setup.js';

/** The built-in example: fourteen tiles, and one player of each kind. */
export const example: DeepReadonly<Setup> = {
  tiles: [
    { kind: 'plain', name: 'A' },
    { kind: 'tax', name: 'B', tax: 3433 },
    { kind: 'tax', name: 'C', tax: 3433 },
    { kind: 'ownable', name: 'D', price: 222, rent: 22 },
    { kind: 'ownable', name: 'E', price: 222, rent: 22 },
    { kind: 'ownable', name: 'F', price: 222, rent: 22 },
    { kind: 'gain', name: 'G', gain: 100 },
    { kind: 'tax', name: 'H', tax: 3433 },
    { kind: 'luck', name: 'I', chance: 50, min: 100, max: 200 },
    { kind: 'tax', name: 'J', tax: 3433 },
    { kind: 'jail', name: 'K', turns: 3 },
    { kind: 'tax', name: 'L', tax: 3433 },
    { kind: 'tax', name: 'M', tax: 3433 },
    { kind: 'tax', name: 'N', tax: 3433 },
  ],
  players: [
    { kind: 'passive', name: 'AA', money: 10_000 },
    { kind: 'aggressive', name: 'BC', money: 20_000 },
    { kind: 'conservative', name: 'DA', money: 20_000 },
    { kind: 'tricky', name: 'FA', money: 20_000 },
    { kind: 'human', name: 'RR', money: 20_000 },
    { kind: 'cheating', name: 'AF', money: 20_000 },
  ],
  maxTurns: 10_000,
};
