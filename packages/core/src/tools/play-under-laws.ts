/** One game under the laws, with its steps kept: for `check`, and for the games of `simulate` that need a record. */
import type { Game } from '../contract/game.js';
import type { Move } from '../engine/choices.js';
import { type DrawSource, seeded } from '../engine/dice.js';
import { type Match, startMatch } from '../engine/match.js';
import { type MoveSource, playLoop } from '../engine/play-loop.js';
import { noteStepUnderWay } from '../engine/step-under-way.js';
import { inputOf, type Step, StepError, type Transition } from '../engine/step.js';
import { isNoneAllowed } from '../engine/why-not.js';
import { brokenAtStart, brokenByGame, brokenByStep, type Law, type LawContext } from '../laws/law.js';
import { problemIn } from '../problem/problem-error.js';
import { failedAt, type FailedGame } from './failure.js';

/** A game on one setup, and the laws that it is held to. */
export interface Subject {
  readonly game: Game;
  readonly setup: unknown;
  readonly laws: readonly Law[];
}

/** What is played. */
export interface PlayUnderLaws {
  readonly seed: string;
  readonly moves: MoveSource;
  /** Gives the draws in place of the seed. */
  readonly dice?: DrawSource | undefined;
  /** The steps of a game to go on from. No law of a step is asked of them again. */
  readonly from?: readonly Transition[] | undefined;
  /** The step to stop at. */
  readonly to: number;
  /** Whether to stop sooner, at this match. */
  readonly stopsAt?: ((match: Match) => boolean) | undefined;
  /** Which of the laws are asked of this step. Default: all. */
  readonly lawsFor?: ((laws: readonly Law[], transition: Transition) => readonly Law[]) | undefined;
  readonly context?: LawContext | undefined;
  /** Called with each new step that breaks no law. */
  readonly onStep?: ((transition: Transition) => void) | undefined;
  /** Called with the start, and with each match after it. */
  readonly onMatch?: ((match: Match) => void) | undefined;
}

/** The steps of a game, and how it failed if it did. */
export type CheckedGame =
  | FailedGame
  | {
      readonly steps: readonly Step[];
      readonly match: Match;
      /** Whether it has stopped where a seat is asked, because no move was given. */
      readonly lacksMove: boolean;
      readonly problem?: undefined;
    };

/** Plays until the game ends, the moves run out, the last step is taken, or a law breaks. */
export function playUnderLaws({ game, setup, laws }: Subject, options: PlayUnderLaws): CheckedGame {
  const { seed, dice, from = [], to, stopsAt, lawsFor, context = {}, onStep, onMatch } = options;
  const steps = from.map(({ step }) => step);
  const transitions = [...from];
  const asksWholeGame = laws.some(({ scope }) => scope === 'game');
  let hasStarted = false;
  let lacksMove = false;
  /** What the step under way has been given. There is nothing while a seat decides. */
  let given: { move?: Move | undefined; draws: number[] } | undefined;
  const moves: MoveSource = (match) => {
    given = undefined;
    try {
      given = { move: options.moves(match), draws: [] };
    } catch (error) {
      // There may be a move that sampling has missed, so the game is only unfinished.
      if (!isNoneAllowed(error)) throw error;
    }
    lacksMove = !given?.move;
    return given?.move;
  };
  const draw: DrawSource['draw'] = (min, max, stream) => {
    const value = dice!.draw(min, max, stream);
    given!.draws.push(value);
    return value;
  };
  noteStepUnderWay(() => ({
    setup,
    step: hasStarted ? steps.length + 1 : 0,
    script: [...steps.map(inputOf), ...(given ? [given] : [])],
    seed: dice ? undefined : seed,
  }));

  let start: Match;
  let match: Match;
  try {
    start = from[0]?.before ?? startMatch(game, setup, seeded(seed));
    match = from.at(-1)?.after ?? start;
    const atStart = from.length === 0 && brokenAtStart(laws, start);
    if (atStart) return { setup, steps, problem: atStart };
    hasStarted = true;
    given = { draws: [] };
    onMatch?.(match);
    for (const transition of playLoop(match, moves, to, dice && { draw })) {
      const { step } = transition;
      const problem = brokenByStep(lawsFor?.(laws, transition) ?? laws, transition);
      if (problem) return { setup, steps, last: { ...inputOf(step), step }, problem };
      steps.push(step);
      if (asksWholeGame) transitions.push(transition);
      match = transition.after;
      given = { draws: [] };
      onStep?.(transition);
      onMatch?.(match);
      if (stopsAt?.(match)) break;
    }
  } catch (error) {
    return { setup, steps, last: error instanceof StepError ? error.input : undefined, problem: problemIn(error) };
  } finally {
    noteStepUnderWay(undefined);
  }
  const problem = brokenByGame(laws, { start, transitions }, context);
  return problem ? failedAt({ setup, steps }, problem) : { steps, match, lacksMove };
}
