/** Visits each state of a game once, breadth first, asking the laws on the way. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '../../contract/game.js';
import type { Match } from '../../engine/match.js';
import type { Step, StepInput } from '../../engine/runner.js';
import { hash } from '../../json/hash.js';
import { canonical } from '../../json/json.js';
import { brokenInMatch, lawOf, LAWS } from '../../laws/laws.js';
import { unwrap } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { repeatSteps } from '../../session/play-loop.js';
import { type Branch, branchesOf, brokenInBranch } from '../branches.js';
import { type Failure, failureOf } from '../failure.js';

/** The most ways in which one step may go. */
export const MAX_BRANCHES = 100_000;

/** A state, with the step by which it was first reached. */
export interface Node extends StepInput {
  readonly parent: Node | undefined;

  /** The winners, if the game is over here. */
  readonly winners: readonly number[] | undefined;
  /** Where each branch leads. */
  children: readonly Node[];
}

/** The states that were visited. */
export interface Graph {
  readonly root: Node;
  readonly nodes: ReadonlyMap<string, Node>;
  /** The depth of the deepest state. */
  readonly depth: number;
  readonly failures: ReadonlyMap<string, Failure>;
  readonly stoppedBy?: 'maxStates' | 'maxBranches' | 'stepTimeout';
}

/** How far the visit goes. */
export interface Bounds {
  readonly depth: number;
  readonly maxStates: number;
  readonly onProgress?: ((states: number) => void) | undefined;
}

const NONE: readonly never[] = [];

/** A state is known by 106 bits of hash, which is far smaller than its text and as good. */
function keyOf(state: unknown): string {
  const text = canonical(state);
  return `${hash(text).toString(36)} ${hash(text, 1).toString(36)}`;
}

function nodeOf({ next }: Match, parent?: Node, branch?: Branch): Node {
  const winners = next.kind === 'over' ? next.winners : undefined;
  return { parent, move: branch?.move, draws: branch?.draws.length ? branch.draws : NONE, winners, children: NONE };
}

/** The shortest game to a node, played again. */
function stepsTo(game: Game, start: Match, node: Node): Step[] {
  const path: Node[] = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return [...repeatSteps(game, start, path.reverse())].map((taken) => unwrap(taken).step);
}

/** The graph of a game from its start. A step that breaks a law leads nowhere. */
export function visit(game: Game, start: Match, bounds: Bounds): Graph {
  const root = nodeOf(start);
  const nodes = new Map([[keyOf(start.state), root]]);
  const failures = new Map<string, Failure>();
  let depth = 0;
  const graph = (stoppedBy?: Graph['stoppedBy']): Graph => ({ root, nodes, depth, failures, stoppedBy });

  function fail(problem: Problem, from: Node, branch?: Branch): void {
    if (failures.has(lawOf(problem)!)) return;
    const last = branch && { ...branch, step: isLeft(branch.taken) ? undefined : branch.taken.right.step };
    const steps = stepsTo(game, start, from);
    failures.set(lawOf(problem)!, failureOf(game, { setup: start.setup, steps, last, problem }));
  }

  const atStart = brokenInMatch(game, start, []);
  if (atStart) fail(atStart, root);
  let layer: (readonly [Node, Match])[] = atStart ? [] : [[root, start]];
  while (layer.length > 0 && depth < bounds.depth) {
    const below: typeof layer = [];
    for (const [node, before] of layer) {
      const children: Node[] = (node.children = []);
      let branches = 0;
      for (const branch of branchesOf(game, before)) {
        const { taken } = branch;
        if (++branches > MAX_BRANCHES || (isLeft(taken) && !lawOf(taken.left))) return graph('maxBranches');
        const key = isLeft(taken) ? '' : keyOf(taken.right.match.state);
        const known = nodes.get(key);
        const problem = brokenInBranch(game, before, branch, known !== undefined);
        if (problem) fail(problem, node, branch);
        if (failures.has(LAWS.returns)) return graph('stepTimeout');
        if (problem || isLeft(taken)) continue;
        const { match } = taken.right;
        if (known) children.push(known);
        else if (nodes.size >= bounds.maxStates) return graph('maxStates');
        else {
          const child = nodeOf(match, node, branch);
          nodes.set(key, child);
          children.push(child);
          depth = match.step;
          if (!child.winners) below.push([child, match]);
          if (nodes.size % 1000 === 0) bounds.onProgress?.(nodes.size);
        }
      }
    }
    layer = below;
  }
  return graph();
}
