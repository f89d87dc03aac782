import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes, InputOf } from '../../contract/game.js';
import { assertCall, type KeysOf } from '../../contract/validate-call.js';
import { assertGame } from '../../contract/validate-game.js';
import type { BreadthFirstSearch, SearchNode } from '../../engine/breadth-first.js';
import { startMatch } from '../../engine/match.js';
import { storableSetup } from '../../engine/parse-setup.js';
import { catchProblem } from '../../problem/problem-error.js';
import { type Failure, failureOf } from '../failure.js';
import { type Bounds, stateGraph } from './state-graph.js';

/** What `explore` visits. */
export interface ExploreOptions<T extends GameTypes = GameTypes> {
  readonly setup?: InputOf<T> | undefined;
  /** The number of steps to go. Default: to the end of every game. */
  readonly depth?: number | undefined;
  /** Default: 1,000,000. */
  readonly maxStates?: number | undefined;
  /** Called now and then with the number of states so far, and how far it has come at this depth. */
  readonly onProgress?: Bounds['onProgress'];
}

const OPTIONS: KeysOf<ExploreOptions> = { setup: true, depth: true, maxStates: true, onProgress: true };

/** A count. Above 2⁵³ it is a decimal string. */
export type PathCount = number | string;

/** What `explore` found. The arrays start at depth 0. */
export interface ExploreReport {
  /** The paths that end the game. A path is one sequence of decisions and draws. */
  readonly games: PathCount;
  /** The different states. Those with the same JSON text are one, and in the middle of a rule only if it has had the same start, answers and draws. */
  readonly states: number;
  /** The states at each depth. One counts at each depth where it occurs. */
  readonly statesByDepth: readonly number[];
  /** The paths of each length. */
  readonly pathsByDepth: readonly PathCount[];
  /** The `games`, by who wins them. */
  readonly outcomes: readonly {
    /** The seats that win, in rising order. */
    readonly winners: readonly number[];
    /** The paths that end so. */
    readonly games: PathCount;
  }[];
  /** The paths that were still going at the last depth. */
  readonly unfinished: PathCount;
  /** Whether the counts cover all that was asked for. If not, `stoppedBy` says why. */
  readonly complete: boolean;
  /** `maxBranches`: one step can be taken in too many ways. `cycle`: with no `depth`, a state can come back, so the paths have no end. */
  readonly stoppedBy: 'maxStates' | 'maxBranches' | 'stepTimeout' | 'cycle' | null;
  /** For each law that is broken, a shortest game that breaks it. */
  readonly failures: readonly Failure[];
}

/** How many states `explore` visits, unless told otherwise. */
export const MAX_STATES = 1_000_000;

const countOf = (count: bigint): PathCount =>
  count > BigInt(Number.MAX_SAFE_INTEGER) + 1n ? String(count) : Number(count);

/** Whether some state can come back. States with no way in are taken away until only cycles are left. */
function hasCycle({ root, nodes }: BreadthFirstSearch): boolean {
  const waysIn = new Map<SearchNode, number>();
  for (const { children } of nodes.values())
    for (const child of children) waysIn.set(child, (waysIn.get(child) ?? 0) + 1);
  const free = waysIn.has(root) ? [] : [root];
  for (const { children } of free) {
    for (const child of children) {
      const left = waysIn.get(child)! - 1;
      waysIn.set(child, left);
      if (left === 0) free.push(child);
    }
  }
  return free.length < nodes.size;
}

/** Counts the paths from the root, one depth at a time. */
function countPaths(
  root: SearchNode | undefined,
  lastDepth: number,
): Pick<ExploreReport, 'games' | 'statesByDepth' | 'pathsByDepth' | 'outcomes' | 'unfinished'> {
  const statesByDepth: number[] = [];
  const pathsByDepth: PathCount[] = [];
  const ends = new Map<string, bigint>();
  let games = 0n;
  let unfinished = 0n;
  for (let layer = new Map(root && [[root, 1n]]); layer.size > 0;) {
    const below = new Map<SearchNode, bigint>();
    const isLast = statesByDepth.length === lastDepth;
    let all = 0n;
    for (const [{ winners, children }, paths] of layer) {
      all += paths;
      if (winners) {
        const key = JSON.stringify(winners.toSorted((a, b) => a - b));
        ends.set(key, (ends.get(key) ?? 0n) + paths);
        games += paths;
      } else if (isLast) unfinished += paths;
      else for (const child of children) below.set(child, (below.get(child) ?? 0n) + paths);
    }
    statesByDepth.push(layer.size);
    pathsByDepth.push(countOf(all));
    layer = below;
  }
  const outcomes = [...ends.keys()]
    .sort()
    .map((key) => ({ winners: JSON.parse(key) as number[], games: countOf(ends.get(key)!) }));
  return { games: countOf(games), statesByDepth, pathsByDepth, outcomes, unfinished: countOf(unfinished) };
}

/**
 * Visits every decision and every draw, with equal states merged, and asks the game's invariants and properties
 * all the way. It throws if the setup is not valid.
 */
export function explore<T extends GameTypes>(game: Game<T>, options?: NoInfer<ExploreOptions<T>>): ExploreReport;
export function explore(game: Game, options: ExploreOptions = {}): ExploreReport {
  assertCall(game, options, OPTIONS);
  const { depth = Infinity, maxStates = MAX_STATES, onProgress } = options;
  assertGame(game);
  const setup = storableSetup(game, options.setup);
  const start = catchProblem(() => startMatch(game, setup));
  if (isLeft(start)) {
    const failures = [failureOf(game, { setup, steps: [], problem: start.left })];
    return { ...countPaths(undefined, 0), states: 0, complete: true, stoppedBy: null, failures };
  }
  const { search, failures } = stateGraph(start.right, { depth, maxStates, onProgress });
  const stoppedBy = search.stoppedBy ?? (depth === Infinity && hasCycle(search) ? 'cycle' : null);
  const counts = countPaths(search.root, stoppedBy ? search.deepest : depth);
  return { states: search.nodes.size, ...counts, complete: !stoppedBy, stoppedBy, failures };
}
