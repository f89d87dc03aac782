/** The graph of a game's states, with the laws asked all the way. A step that breaks a law leads nowhere. */
import { BreadthFirstSearch, type DepthProgress, scriptTo, type SearchNode } from '../../engine/breadth-first.js';
import { allForbidden, movesOf } from '../../engine/list-moves.js';
import { gameOf, type Match } from '../../engine/match.js';
import { repeatSteps } from '../../engine/play-loop.js';
import { cannotEnd } from '../../laws/can-end.js';
import { atLevel, brokenAtStart, brokenByStep } from '../../laws/law.js';
import { lawsOf } from '../../laws/laws.js';
import { lawOf } from '../../problem/law-names.js';
import { unlessProblem } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { type FailedGame, type Failure, failureOf, inOrderOfLaws } from '../failure.js';

/** The most ways in which one step may go. */
export const MAX_BRANCHES = 100_000;

/** How far the visit goes. */
export interface Bounds {
  readonly depth: number;
  readonly maxStates: number;
  readonly onProgress?: ((states: number, atDepth: DepthProgress) => void) | undefined;
}

/** A search that is over, and for each law that is broken a shortest game. */
interface StateGraph {
  readonly search: BreadthFirstSearch;
  readonly failures: readonly Failure[];
}

/** The first state from which no end follows, and how many do follow. One whose steps are not all known may still lead to an end. */
function firstWithNoEnd(
  nodes: readonly SearchNode[],
  faulty: ReadonlySet<SearchNode>,
): { node: SearchNode; states: number } | undefined {
  if (!nodes.some(({ winners }) => winners)) return undefined;
  const parents = new Map<SearchNode, SearchNode[]>(nodes.map((node) => [node, []]));
  for (const node of nodes) for (const child of node.children) parents.get(child)!.push(node);
  const mayEnd = new Set(nodes.filter((node) => node.children.length === 0 || faulty.has(node)));
  for (const node of mayEnd) for (const parent of parents.get(node)!) mayEnd.add(parent);
  const stuck = nodes.find((node) => !mayEnd.has(node));
  if (!stuck) return undefined;
  const following = new Set([stuck]);
  for (const { children } of following) for (const child of children) following.add(child);
  return { node: stuck, states: following.size };
}

/** If `whyNot` throws, that is reported where the state's moves are listed, with the move. */
const deadEndAt = (match: Match): Problem | undefined => unlessProblem(() => allForbidden(match, MAX_BRANCHES));

/** Visits every state that follows the start, within the bounds. */
export function stateGraph(start: Match, { depth, maxStates, onProgress }: Bounds): StateGraph {
  const game = gameOf(start);
  const laws = atLevel(lawsOf(game), 'explore');
  const lawsOfKnownState = laws.filter(({ scope }) => scope !== 'state');
  const search = new BreadthFirstSearch(start, {
    moves: (match) => movesOf(match, MAX_BRANCHES),
    problemOf: (transition, isNew) =>
      brokenByStep(isNew ? laws : lawsOfKnownState, transition) ?? (isNew ? deadEndAt(transition.after) : undefined),
    depth,
    maxStates,
    maxBranches: MAX_BRANCHES,
  });
  const failures = new Map<string, Failure>();
  const faulty = new Set<SearchNode>();

  /** Keeps the first game that breaks each law, which is a shortest one. */
  function fail(problem: Problem, from: SearchNode, last?: FailedGame['last']): void {
    faulty.add(from);
    if (failures.has(lawOf(problem)!)) return;
    const steps = repeatSteps(start, scriptTo(from)).map(({ step }) => step);
    failures.set(lawOf(problem)!, failureOf(game, { setup: start.setup, steps, last, problem }));
  }

  const atStart = brokenAtStart(laws, start) ?? deadEndAt(start);
  if (atStart) fail(atStart, search.root);
  for (const { from, input, transition, problem } of atStart ? [] : search.edges()) {
    if (search.progress.steps % 256 === 0) onProgress?.(search.nodes.size, { ...search.progress });
    if (!problem) continue;
    if (lawOf(problem)) fail(problem, from, { ...input, step: transition?.step });
    else search.stoppedBy = 'maxBranches';
  }
  const stuck = search.stoppedBy ? undefined : firstWithNoEnd([...search.nodes.values()], faulty);
  if (stuck) fail(cannotEnd(scriptTo(stuck.node).length, stuck.states), stuck.node);
  return { search, failures: inOrderOfLaws([...failures.values()]) };
}
