/** The law "The game can end". */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import { movesOf } from '../engine/list-moves.js';
import { identityOf, type Match } from '../engine/match.js';
import type { StepInput } from '../engine/runner.js';
import type { Problem } from '../problem/problem.js';
import { branchesOf } from './branches.js';
import { brokenLaw, LAWS, notPlainJson } from './laws.js';

/** The problem of a position from which only so many states follow, and no end. */
export function cannotEnd(step: number, states: number): Problem {
  const follow = states === 1 ? 'only this state follows' : `only ${states} states follow`;
  return brokenLaw(
    LAWS.canEnd,
    step,
    `other games of this setup end, but from here none can: ${follow}, whatever is decided or drawn.`,
  );
}

/**
 * Takes every step that can follow a match, up to `budget` of them. It has a problem only if that proves that there is
 * no end. `scriptToFrom` gives the steps that led to the match.
 */
export function searchForEnd(
  game: Game,
  from: Match,
  budget: number,
  scriptToFrom: () => readonly StepInput[] = () => [],
): { problem?: Problem; steps: number } {
  const states = new Map([[JSON.stringify(identityOf(from)), { match: from, script: scriptToFrom }]]);
  let steps = 0;
  for (const { match, script } of states.values()) {
    const moves = movesOf(match, budget);
    if (moves.length === 0 || moves.length > budget) return { steps };
    for (const { move, draws, taken } of branchesOf(game, match, moves, script)) {
      if (++steps > budget || isLeft(taken) || notPlainJson(taken.right.match, [], match)) return { steps };
      const key = JSON.stringify(identityOf(taken.right.match));
      if (!states.has(key)) states.set(key, { match: taken.right.match, script: () => [...script(), { move, draws }] });
    }
  }
  return { problem: cannotEnd(from.step, states.size), steps };
}
