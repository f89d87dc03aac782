import { isLeft } from 'fp-ts/lib/Either.js';
import type { Drawn } from '../../contract/chance.js';
import type { Game } from '../../contract/game.js';
import { movesOf } from '../../engine/list-moves.js';
import { identityOf, type Match } from '../../engine/match.js';
import type { StepInput } from '../../engine/runner.js';
import { canonical } from '../../json/json.js';
import { branchesOf, brokenInBranch } from '../../laws/branches.js';
import { lawOf } from '../../laws/laws.js';

/** Every value of a die, and of a wider range only the ends and a few between. */
function following({ min, max, value }: Drawn): number {
  return value === max ? Infinity : Math.min(max, value + Math.ceil((max - min) / 8));
}

/** Searches breadth first, within a budget of steps, for a game shorter than `than` steps that breaks this law. */
export function searchShortest(
  game: Game,
  start: Match,
  law: string,
  than: number,
  budget: number,
): StepInput[] | undefined {
  const seen = new Set<string>();
  const queue: { match: Match; script: StepInput[] }[] = [{ match: start, script: [] }];
  for (const { match: before, script } of queue) {
    if (before.step + 1 >= than) break;
    for (const branch of branchesOf(game, before, movesOf(before), () => script, following)) {
      if (--budget < 0) return undefined;
      const { move, draws, taken } = branch;
      const problem = brokenInBranch(game, before, branch, false);
      if (problem && lawOf(problem) === law) return [...script, { move, draws }];
      if (problem || isLeft(taken) || seen.size === seen.add(canonical(identityOf(taken.right.match))).size) continue;
      queue.push({ match: taken.right.match, script: [...script, { move, draws }] });
    }
  }
  return undefined;
}
