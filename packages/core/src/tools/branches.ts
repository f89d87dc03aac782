/** Every way in which one step can go: each legal decision, with each sequence of draws. */
import type { Either } from 'fp-ts/lib/Either.js';
import type { Drawn } from '../contract/chance.js';
import type { Game, GameTypes } from '../contract/game.js';
import { legalMoves, type Move } from '../engine/choices.js';
import { CHANCE, type Match, type StepResult, takeStep } from '../engine/match.js';
import type { Trace } from '../engine/rule-caller.js';
import { refuse } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';

/** One way in which a step went. */
export interface Branch<T extends GameTypes = GameTypes> {
  readonly move: Move<T> | undefined;
  readonly drawn: readonly Drawn[];
  readonly taken: Either<Problem, StepResult<T>>;
}

/** A rule that draws until it likes the result has branches without end. They fail as `outOfDraws` at this depth. */
const MOST_DRAWS = 1000;

/** The branches of the next step. `following` gives the value to try after this draw's; above `max` there is none. */
export function* branchesOf<T extends GameTypes>(
  game: Game<T>,
  match: Match<T>,
  following: (drawn: Drawn) => number = ({ value }) => value + 1,
): Generator<Branch<T>> {
  const { next } = match;
  for (const move of next.kind === 'auto' ? [undefined] : legalMoves<T>(next)) {
    // The draws count up like an odometer: the last that can still rise does, and those after it start again.
    let fixed: number[] | undefined = [];
    while (fixed) {
      const prefix = fixed;
      const trace: Trace<T> = { drawn: [], events: [] };
      const { drawn } = trace;
      const draw = (min: number, max: number): number => {
        if (drawn.length >= MOST_DRAWS) refuse({ kind: 'outOfDraws', min, max });
        return prefix[drawn.length] ?? min;
      };
      yield { move, drawn, taken: takeStep(game, match, move, { draw, save: () => match[CHANCE] }, trace) };
      const last = drawn.findLastIndex((one) => following(one) <= one.max);
      fixed = last < 0 ? undefined : [...drawn.slice(0, last).map(({ value }) => value), following(drawn[last]!)];
    }
  }
}
