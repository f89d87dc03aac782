/** The bots' chance. It depends only on the seed, the seat and the step, so a resumed game goes on as it would have. */
import { type Draw, shuffle } from '../contract/chance.js';
import type { Choice } from '../contract/choice.js';
import { hash, scramble } from '../json/hash.js';
import { type Chance, isLongSeed } from './dice.js';
import { type Bits, ChaChaStream, checkRange, keyFor, uniform } from './generators.js';

/** Gives the `draw` of one seat for one step. */
export type BotDice = (seat: number, step: number) => Draw;

/** Stands for a seat in the draws that belong to none. */
const NOBODY = -1;
const ORDER = -2;

/** Bits for a seed that can be guessed anyway. It hashes a counter, because seeding a generator would cost more than most steps. */
class HashedCounter implements Bits {
  readonly #key: number;
  #counter: number;

  constructor(seedHash: number, seat: number, step: number) {
    const low = seedHash | 0;
    this.#key = scramble((scramble(low ^ step) + seat) | 0) ^ (seedHash / 2 ** 32);
    this.#counter = scramble((low + Math.imul(step, 0x9e3779b9)) | 0);
  }

  int32(): number {
    const counter = this.#counter;
    this.#counter = (counter + 1) | 0;
    return scramble(scramble(counter) ^ this.#key);
  }
}

/** The bits are made at the first draw, since many bots never draw. */
function drawFromBits(open: (seat: number, step: number) => Bits): BotDice {
  return (seat, step) => {
    let bits: Bits | undefined;
    return (min, max) => {
      checkRange(min, max);
      return uniform((bits ??= open(seat, step)), min, max);
    };
  };
}

function quickDice(seedHash: number): BotDice {
  return drawFromBits((seat, step) => new HashedCounter(seedHash, seat, step));
}

function strongDice(seed: string): BotDice {
  const keys: Record<number, Uint8Array> = {};
  return drawFromBits((seat, step) => new ChaChaStream((keys[seat] ??= keyFor(seed, `bot:${seat}`)), { nonce: step }));
}

/** The bots' dice in a game. With a long seed they cannot be foreseen, whatever generator the game itself has. */
export function botDiceOf(chance: Chance): BotDice {
  if ('script' in chance) return quickDice(hash(''));
  return isLongSeed(chance.seed) ? strongDice(chance.seed) : quickDice(chance.seedHash);
}

/** Which of these choices is made in this step, where bots race for it. */
export function drawnChoice(choices: readonly Choice[], dice: BotDice, step: number): Choice {
  return choices[dice(NOBODY, step)(0, choices.length - 1)]!;
}

/** The order in which these seats are asked for an optional move in this step. */
export function drawnOrder(seats: readonly number[], dice: BotDice, step: number): number[] {
  return shuffle(seats, dice(ORDER, step));
}

/** The draws of a seat's `outOfTurn`. With those of `decide`, a bot that passes on a low number would then decide on one. */
export function outOfTurnDraw(dice: BotDice, seat: number, step: number): Draw {
  return dice(ORDER - 1 - seat, step);
}

/** A quick generator for a tool's own use. It keeps no secret. */
export function quickDraw(seed: string): Draw {
  return quickDice(hash(seed))(NOBODY, 0);
}
