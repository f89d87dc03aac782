import type { Drawn } from '../contract/chance.js';
import { BreadthFirstSearch, scriptTo } from '../engine/breadth-first.js';
import { movesOf } from '../engine/list-moves.js';
import { startMatch } from '../engine/match.js';
import type { StepInput } from '../engine/step.js';
import { brokenByStep } from '../laws/law.js';
import { lawOf } from '../problem/law-names.js';
import type { Subject } from './play-under-laws.js';

/** Every value of a die, and of a wider range only the ends and a few between. */
function following({ min, max, value }: Drawn): number {
  return value === max ? Infinity : Math.min(max, value + Math.ceil((max - min) / 8));
}

const STEPS_TO_SEARCH = 6000;

/** Searches breadth first, within a budget of steps, for a game shorter than `than` steps that breaks this law. */
export function searchShortest({ game, setup, laws }: Subject, law: string, than: number): StepInput[] | undefined {
  if (than <= 1) return undefined;
  const search = new BreadthFirstSearch(startMatch(game, setup), {
    moves: movesOf,
    following,
    problemOf: (transition) => brokenByStep(laws, transition),
    depth: than - 1,
    maxBranches: Infinity,
  });
  let steps = 0;
  for (const { from, input, problem } of search.edges()) {
    if (problem && lawOf(problem) === law) return [...scriptTo(from), input];
    if (++steps >= STEPS_TO_SEARCH) break;
  }
  return undefined;
}
