import { isLeft } from 'fp-ts/lib/Either.js';
import type { Drawn } from '../../contract/chance.js';
import type { Game, GameTypes } from '../../contract/game.js';
import type { Match } from '../../engine/match.js';
import { canonical } from '../../json/json.js';
import { brokenInMatch, brokenProperty, lawOf, LAWS } from '../../laws/laws.js';
import type { StepInput } from '../../session/play-loop.js';
import { branchesOf } from '../branches.js';

/** Every value of a die, and of a wider range only the ends and a few between. */
function following({ min, max, value }: Drawn): number {
  return value === max ? Infinity : Math.min(max, value + Math.ceil((max - min) / 8));
}

/** Searches breadth first, within a budget of steps, for a game shorter than `than` steps that breaks this law. */
export function searchShortest<T extends GameTypes>(
  game: Game<T>,
  start: Match<T>,
  law: string,
  than: number,
  budget: number,
): StepInput<T>[] | 'stalled' | undefined {
  const seen = new Set<string>();
  const queue: { match: Match<T>; script: StepInput<T>[] }[] = [{ match: start, script: [] }];
  for (const { match: before, script } of queue) {
    if (before.step + 1 >= than) break;
    for (const { move, drawn, taken } of branchesOf(game, before, following)) {
      if (--budget < 0) return undefined;
      const longer = (): StepInput<T>[] => [...script, { move, draws: drawn.map(({ value }) => value) }];
      if (isLeft(taken)) {
        if (lawOf(taken.left) === LAWS.returns) return 'stalled';
        if (lawOf(taken.left) === law) return longer();
        continue;
      }
      const { match, step } = taken.right;
      const problem = brokenInMatch(game, match, step.events) ?? brokenProperty(game, before, taken.right, drawn);
      if (problem && lawOf(problem) === law) return longer();
      if (!problem && seen.size < seen.add(canonical(match.state)).size) queue.push({ match, script: longer() });
    }
  }
  return undefined;
}
