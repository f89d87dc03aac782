/** What a rule has asked with `ask` or `askAll`, and waits for. */
import type { Choice, Next } from '../contract/choice.js';
import { copy } from '../json/json.js';
import type { Move } from './choices.js';

/** One call of `ask` or `askAll`. */
export interface Question {
  /** For an `ask`, its one choice is also the `next` of the game. */
  readonly choices: readonly Choice[];
  /** Whether it is an `askAll`, whose answers are told to no other seat. */
  readonly sealed: boolean;
  /** Whether an earlier question of this rule was sealed. */
  readonly afterSealed: boolean;
  /** The answers so far, in the order in which they came. */
  readonly given: readonly Move[];
}

/** A rule that waits, as data from which it can be run again. */
export interface WaitingRule {
  /** The state in which the rule began. */
  readonly state: unknown;
  /** The move that began it, if it was no automatic step, and then each answer. */
  readonly moves: readonly (Move | undefined)[];
  readonly draws: readonly number[];
  readonly question: Question;
}

/** What may happen while a rule waits. */
export function nextOf({ choices, sealed, given }: Question): Next {
  if (!sealed) return choices[0] as Next;
  const answered = new Set(given.map(({ seat }) => seat));
  return { kind: 'together', choices: choices.filter(({ seat }) => !answered.has(seat)) };
}

/** Whether the rule goes on with the next answer. In an `askAll`, only the last one makes it. */
export function needsOneMore({ choices, given }: Question): boolean {
  return given.length === choices.length - 1;
}

/** What an `askAll` gives its rule, in the order of the choices. The rule may change it. */
export function answersOf({ choices, given }: Question): unknown[] {
  return choices.map(({ seat }) => copy(given.find((move) => move.seat === seat)?.decision));
}
