import { type Either, flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import { Immer } from 'immer';
import type { EventOf, Game, GameTypes, InputOf, Seat, SetupOf, StateOf } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { badInput, type Problem } from '../problem/problem.js';
import { type Chance, type Dice, diceOf, scripted, seeded } from './dice.js';
import { parseSetup } from './parse-setup.js';
import {
  acceptMove,
  askNext,
  logStep,
  type Move,
  type Position,
  problemAt,
  runRule,
  type Step,
  type Trace,
} from './rules.js';

/** The key of a match's chance. Nobody outside the engine has it, so only the engine makes matches. */
export const CHANCE: unique symbol = Symbol('chance');

/** A game at one moment. It is frozen, holds no log, and is not a save format. */
export interface Match<T extends GameTypes = GameTypes> extends Position<T> {
  readonly seats: readonly Seat[];
  readonly [CHANCE]: Chance;
}

/** Where a game's chance comes from: a seed, or a list of draws. With neither, the list is empty. */
export type ChanceOptions =
  | { readonly seed: string; readonly draws?: undefined }
  | { readonly draws?: readonly number[]; readonly seed?: undefined };

/** How a game starts. `state` starts it from a position instead of `initial`. */
export type StartOptions<T extends GameTypes> = ChanceOptions & {
  readonly setup?: InputOf<T>;
  readonly state?: StateOf<T>;
};

/**
 * An instance of our own, so that no setting made elsewhere in the program changes what a step does. We freeze its result
 * ourselves: that is quicker, and immer freezes nothing inside another `produce`, such as a Redux reducer.
 */
const immer = new Immer({ autoFreeze: false, useStrictIteration: false });

/** The chance that these options ask for. */
export function chanceOf({ seed, draws }: ChanceOptions): Either<Problem, Chance> {
  if (seed === undefined) {
    const script = [...(draws ?? [])];
    return script.every(Number.isSafeInteger)
      ? right(scripted(script))
      : left(badInput('draws must be whole numbers.'));
  }
  if (draws !== undefined) return left(badInput('a game has a seed or draws, not both.'));
  return typeof seed === 'string' ? right(seeded(seed)) : left(badInput('a seed must be a string.'));
}

/** The match at step 0, from a setup that is already parsed. */
export function startParsed<T extends GameTypes>(
  game: Game<T>,
  setup: SetupOf<T>,
  chance: Chance,
  from?: StateOf<T>,
): Either<Problem, Match<T>> {
  try {
    const seats = freeze(copy<readonly Seat[]>(game.seats(setup)));
    const state = freeze(copy<StateOf<T>>(from ?? game.initial(setup)));
    const next = freeze(askNext(game, state, setup));
    return right(Object.freeze({ setup, seats, state, step: 0, next, [CHANCE]: chance }));
  } catch (error) {
    return left(problemAt(0, error));
  }
}

/** The match at step 0. */
export function start<T extends GameTypes>(game: Game<T>, options: StartOptions<T> = {}): Either<Problem, Match<T>> {
  return flatMap(chanceOf(options), (chance) =>
    flatMap(parseSetup(game, options.setup), (setup) => startParsed(game, setup, chance, options.state)),
  );
}

/** A step that was taken: the match after it, and its line of the event log. */
export interface StepResult<T extends GameTypes = GameTypes> {
  readonly match: Match<T>;
  readonly step: Step<T>;
}

/** `step`, for tools that bring their own dice or want to see the trace. */
export function takeStep<T extends GameTypes>(
  game: Game<T>,
  before: Match<T>,
  asked?: Move<T>,
  dice: Dice = diceOf(before[CHANCE]),
  trace: Trace<T> = { drawn: [], events: [] },
): Either<Problem, StepResult<T>> {
  const { setup, seats } = before;
  const step = before.step + 1;
  try {
    const move = acceptMove(before, asked);
    const rule = (draft: StateOf<T>): void => runRule(game, { state: draft, setup }, move, dice, trace);
    const state = freeze(immer.produce(before.state, rule));
    const next = freeze(askNext(game, state, setup));
    const match = Object.freeze({ setup, seats, state, step, next, [CHANCE]: dice.save() });
    return right({ match, step: logStep(move, trace, match) });
  } catch (error) {
    return left(problemAt(step, error));
  }
}

/**
 * The pure reducer: one choice, or with no move one automatic step.
 * A refused move or a rule that throws is a `Left`, and changes nothing.
 */
export function step<T extends GameTypes>(
  game: Game<T>,
  match: Match<T>,
  move?: NoInfer<Move<T>>,
): Either<Problem, { match: Match<T>; events: readonly EventOf<T>[]; draws: readonly number[] }> {
  if (!(CHANCE in match))
    return left(badInput('only start and step make a match. To store a game, use save and load.'));
  const taken = takeStep(game, match, move);
  if (isLeft(taken)) return taken;
  const { events, draws } = taken.right.step;
  return right({ match: taken.right.match, events, draws });
}
