/** The law "The game can end". */
import { BreadthFirstSearch } from '../engine/breadth-first.js';
import { movesOf } from '../engine/list-moves.js';
import { badNext } from '../engine/match.js';
import { inputOf } from '../engine/step.js';
import { brokenLaw, LAWS } from '../problem/law-names.js';
import type { Problem } from '../problem/problem.js';
import { type Fault, lastMatchOf, type LawContext, type PlayedGame } from './law.js';
import { notPlainJson } from './showing.js';

/** The problem of a position from which only so many states follow, and no end. */
export function cannotEnd(step: number, states: number): Problem {
  const follow = states === 1 ? 'only this state follows' : `only ${states} states follow`;
  const cause = `other games of this setup end, but from here none can: ${follow}, whatever is decided or drawn.`;
  return brokenLaw(LAWS.canEnd, step, cause);
}

/** Takes every step that can follow a game, within the tool's budget. It has a fault only if that proves that there is no end. */
export function findNoEnd(played: PlayedGame, { stepsForProof, onProof, othersEnd }: LawContext): Fault {
  const last = lastMatchOf(played);
  const budget = last.next.kind === 'over' ? 0 : (stepsForProof?.(played) ?? 0);
  if (budget === 0) return undefined;
  const search = new BreadthFirstSearch(last, {
    moves: (match) => movesOf(match, budget),
    problemOf: ({ after }) => badNext(after),
    maxBranches: budget,
    scriptToStart: () => played.transitions.map(({ step }) => inputOf(step)),
  });
  let steps = 0;
  let mayEnd = false;
  for (const { transition, problem } of search.edges()) {
    steps++;
    mayEnd = steps > budget || !transition || problem !== undefined || transition.step.outcome !== undefined;
    // States that JSON cannot hold cannot be told apart.
    mayEnd ||= notPlainJson(transition!.after, [], transition!.before) !== undefined;
    if (mayEnd) break;
  }
  onProof?.(steps);
  if (mayEnd || search.stoppedBy || othersEnd?.(played.start) === false) return undefined;
  return cannotEnd(last.step, search.nodes.size);
}
