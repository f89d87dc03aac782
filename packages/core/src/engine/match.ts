/** The one value for a game at one moment. `takeStep` makes the next. */
import type { Next, Outcome } from '../contract/choice.js';
import type { Game, GameTypes, Seat, SetupOf, StateOf } from '../contract/game.js';
import { freeze, frozenCopy } from '../json/json.js';
import { quote } from '../problem/format-problem.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import { callAtStep, refuseInput } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { askNext, faultOfChoice, isSeat } from './choices.js';
import { type Chance, scripted, type Scripted, seeded } from './dice.js';
import { NO_OPTIONAL_MOVES, type OptionalMove } from './optional-moves.js';
import type { WaitingRule } from './question.js';

/** The key of a match's rules. No user has it, or the three below, so only the engine makes matches. */
export const RULES: unique symbol = Symbol('rules');
/** The key of where a match's chance stands. */
export const CHANCE: unique symbol = Symbol('chance');
/** The key of the rule that waits for an answer. */
export const WAITING: unique symbol = Symbol('waiting');
/** The key of the optional moves since the last move that was waited for. */
export const OPTIONAL_MOVES: unique symbol = Symbol('optional moves');

/** A game after `step` steps. It is frozen, holds no log, and is not a save format. */
export interface Match<T extends GameTypes = GameTypes> {
  /** The setup, as its schema returned it. */
  readonly setup: SetupOf<T>;
  /** What the game's `seats` gave. */
  readonly seats: readonly Seat[];
  /** The whole state, secrets included. */
  readonly state: StateOf<T>;
  /** The last step taken, or 0. */
  readonly step: number;
  /** What may happen now. */
  readonly next: Next<T['decision']>;
  readonly [RULES]: MatchRules;
  readonly [CHANCE]: Chance;
  /** The rule that waits for an answer. Null and not undefined, which under a symbol makes Vitest's `toEqual` call equal matches different. */
  readonly [WAITING]: WaitingRule | null;
  /** Only the asking of bots depends on these, and no rule does. */
  readonly [OPTIONAL_MOVES]: readonly OptionalMove[];
}

/** The rules and the setup that a game has after this step, as soon as no rule waits. */
export interface NewVersion {
  readonly game: Game;
  readonly setup: unknown;
  readonly after: number;
}

/** The rules that a match is under, and the versions that it has yet to change to. They are private, so that printing or comparing matches leaves them out. */
export class MatchRules {
  readonly #game: Game;
  readonly #coming: readonly NewVersion[];

  constructor(game: Game, coming: readonly NewVersion[] = []) {
    this.#game = game;
    this.#coming = coming;
  }

  get game(): Game {
    return this.#game;
  }

  get coming(): readonly NewVersion[] {
    return this.#coming;
  }
}

/** The rules that a match is under. */
export const gameOf = (match: Match): Game => match[RULES].game;

/** The same match with these fields in place of its own. */
export const withFields = (match: Match, fields: Partial<Match>): Match => Object.freeze({ ...match, ...fields });

/** Where a game's chance comes from: a seed, or a list of draws. With neither, the list is empty. */
export type ChanceOptions =
  | { readonly seed: string; readonly draws?: undefined }
  | { readonly draws?: readonly number[]; readonly seed?: undefined };

/** The chance that these options ask for. */
export function chanceOf({ seed, draws }: ChanceOptions): Chance {
  if (seed === undefined) {
    const script = [...(draws ?? [])];
    return script.every(Number.isSafeInteger) ? scripted(script) : refuseInput('draws must be whole numbers.');
  }
  if (draws !== undefined) refuseInput('a game has a seed or draws, not both.');
  return typeof seed === 'string' ? seeded(seed) : refuseInput('a seed must be a string.');
}

/** A scripted game's list of draws, and how many of them are used. */
export function scriptOf({ [CHANCE]: chance }: Match): Scripted | undefined {
  return 'script' in chance ? chance : undefined;
}

/** The match at step 0, from a setup that is already parsed. Default: the game's initial state, and no draws. */
export function startMatch(game: Game, setup: unknown, chance: Chance = scripted([]), from?: unknown): Match {
  return callAtStep(0, () => {
    const seats = frozenCopy<readonly Seat[]>(game.seats(setup));
    const state = frozenCopy(from ?? game.initial(setup));
    const next = freeze(askNext(game, state, setup));
    const rules = new MatchRules(game);
    return Object.freeze({
      setup,
      seats,
      state,
      step: 0,
      next,
      [RULES]: rules,
      [CHANCE]: chance,
      [WAITING]: null,
      [OPTIONAL_MOVES]: NO_OPTIONAL_MOVES,
    });
  });
}

/** All that decides how a match goes on, apart from its chance: its state, and where in a rule it is. */
export function identityOf({ state, [WAITING]: waiting }: Match): unknown {
  return waiting ? { $waiting: [state, waiting.state, waiting.moves, waiting.draws] } : state;
}

function faultOfOutcome({ winners, scores }: Outcome, seats: number): string | undefined {
  if (!winners.every((seat, at) => isSeat(seat, seats) && winners.indexOf(seat) === at))
    return `the winners are ${quote(winners)}, and must be different seats from 0 to ${seats - 1}.`;
  if (scores && !(Array.isArray(scores) && scores.length === seats && scores.every(Number.isFinite)))
    return `the scores are [${String(scores)}], and must be one finite number for each of the ${seats} seats.`;
  return undefined;
}

/** A choice that nobody could make, or an outcome that does not fit the table. No game is played on from such a match. */
export function badNext({ next, seats, step }: Pick<Match, 'next' | 'seats' | 'step'>): Problem | undefined {
  const fault = next.kind === 'over' ? faultOfOutcome(next, seats.length) : faultOfChoice(next, seats.length);
  return fault === undefined ? undefined : brokenLaw(next.kind === 'over' ? LAWS.outcome : LAWS.noDeadEnd, step, fault);
}
