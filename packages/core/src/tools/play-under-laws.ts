/** One game under the laws, with its pure steps kept: for `check`, and for the games of `simulate` that need a record. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Outcome } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import { type Move, outcomeOf } from '../engine/choices.js';
import { type Dice, seeded } from '../engine/dice.js';
import { type Match, startParsed } from '../engine/match.js';
import { moveOf, type Step } from '../engine/runner.js';
import { LawChecker, type LawOptions } from '../laws/law-checker.js';
import { noteStepUnderWay } from '../laws/step-under-way.js';
import { type MoveSource, playLoop, type StopRule } from '../session/play-loop.js';
import type { FailedGame } from './failure.js';

/** What is played, and how much is asked. */
export interface CheckedGameOptions extends LawOptions {
  readonly seed: string;
  readonly moves: MoveSource;
  /** Gives the draws in place of the seed. */
  readonly draw?: Dice['draw'];
  readonly maxSteps: number;
  /** Called with the start, and with each match after it. */
  readonly onMatch: (match: Match) => void;
}

/** The steps of a game, and how it failed if it did. */
export type CheckedGame =
  FailedGame | { readonly steps: readonly Step[]; readonly outcome: Outcome | undefined; readonly problem?: undefined };

function playNotingSteps(game: Game, setup: unknown, options: CheckedGameOptions): CheckedGame {
  const { draw, moves, maxSteps, onMatch } = options;
  const steps: Step[] = [];
  const chance = seeded(options.seed);
  let checker: LawChecker | undefined;
  /** What the step under way has been given. There is nothing while a seat decides. */
  let given: { move?: Move; draws: number[] } | undefined;
  noteStepUnderWay(() => ({
    setup,
    step: checker ? steps.length + 1 : 0,
    script: [...steps.map((step) => ({ move: moveOf(step), draws: step.draws })), ...(given ? [given] : [])],
    seed: draw ? undefined : options.seed,
  }));
  const notingMoves: MoveSource = (match) => {
    given = undefined;
    const move = moves(match);
    if (move && !isLeft(move)) given = { move: move.right, draws: [] };
    return move;
  };
  const notingDraw: Dice['draw'] = (min, max, stream) => {
    const value = draw!(min, max, stream);
    given!.draws.push(value);
    return value;
  };

  const start = startParsed(game, setup, chance);
  if (isLeft(start)) return { setup, steps, problem: start.left };
  checker = new LawChecker(game, start.right, options, draw && { draw: notingDraw, save: () => chance });
  given = { draws: [] };
  const stops: StopRule = ({ step }) => checker.problem !== undefined || step >= maxSteps;
  onMatch(start.right);
  for (const taken of playLoop(checker, notingMoves, stops)) {
    if (checker.problem) break;
    if (isLeft(taken)) return { setup, steps, problem: taken.left };
    steps.push(taken.right);
    given = { draws: [] };
    onMatch(checker.position);
  }
  const { last, problem, position } = checker;
  return problem ? { setup, steps, last, problem } : { steps, outcome: outcomeOf(position.next) };
}

/** Plays until the game ends, the moves run out, the last step is taken, or a law breaks. */
export function playChecked(game: Game, setup: unknown, options: CheckedGameOptions): CheckedGame {
  const played = playNotingSteps(game, setup, options);
  noteStepUnderWay(undefined);
  return played;
}
