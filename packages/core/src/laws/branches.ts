/** Every way in which one step can go: each move, with each sequence of draws. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Drawn } from '../contract/chance.js';
import type { Game } from '../contract/game.js';
import type { Move } from '../engine/choices.js';
import { CHANCE, type Match, type StepResult, takeStep } from '../engine/match.js';
import type { Trace } from '../engine/rule-caller.js';
import type { StepInput } from '../engine/runner.js';
import { refuse } from '../problem/problem-error.js';
import type { OrProblem, Problem } from '../problem/problem.js';
import { brokenInMatch, brokenProperty, notPlainJson } from './laws.js';
import { goesOtherwise } from './same-as-before.js';
import { noteStepUnderWay } from './step-under-way.js';

/** One way in which a step went. */
export interface Branch extends StepInput {
  readonly drawn: readonly Drawn[];
  readonly taken: OrProblem<StepResult>;
}

/** A rule that draws until it likes the result has branches without end. They fail as `outOfDraws` at this depth. */
const MOST_DRAWS = 1000;

/**
 * The branches of these moves. `scriptToHere` gives the steps that led to the match, and is called only if a rule stalls.
 * `following` gives the value to try after this draw's; above `max` there is none.
 */
export function* branchesOf(
  game: Game,
  match: Match,
  moves: readonly (Move | undefined)[],
  scriptToHere: () => readonly StepInput[],
  following: (drawn: Drawn) => number = ({ value }) => value + 1,
): Generator<Branch> {
  for (const move of moves) {
    // The draws count up like an odometer: the last that can still rise does, and those after it start again.
    let fixed: number[] | undefined = [];
    while (fixed) {
      const prefix = fixed;
      const trace: Trace = { drawn: [], events: [] };
      const { drawn } = trace;
      const draw = (min: number, max: number): number => {
        if (drawn.length >= MOST_DRAWS) refuse({ kind: 'outOfDraws', min, max });
        return prefix[drawn.length] ?? min;
      };
      noteStepUnderWay(() => {
        const script = [...scriptToHere(), { move, draws: drawn.map(({ value }) => value) }];
        return { setup: match.setup, step: script.length, script };
      });
      const taken = takeStep(game, match, move, { draw, save: () => match[CHANCE] }, trace);
      const draws = drawn.map(({ value }) => value);
      try {
        yield { move, draws, drawn, taken };
      } finally {
        noteStepUnderWay(undefined);
      }
      const last = drawn.findLastIndex((one) => following(one) <= one.max);
      fixed = last < 0 ? undefined : [...draws.slice(0, last), following(drawn[last]!)];
    }
  }
}

/** The first law that a branch breaks. The laws of a state that has been `seen` are not asked again. */
export function brokenInBranch(
  game: Game,
  before: Match,
  { taken, drawn }: Branch,
  seen: boolean,
): Problem | undefined {
  if (isLeft(taken)) return taken.left;
  const { match, step } = taken.right;
  const inState = seen ? notPlainJson(match, step.events) : brokenInMatch(game, match, step.events);
  return inState ?? brokenProperty(game, before, taken.right, drawn) ?? goesOtherwise(game, before, taken.right, drawn);
}
