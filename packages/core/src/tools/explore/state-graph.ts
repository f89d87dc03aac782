/** Visits each state of a game once, breadth first, asking the laws on the way. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../../contract/game.js';
import type { Move } from '../../engine/choices.js';
import type { Match } from '../../engine/match.js';
import type { Step } from '../../engine/runner.js';
import { hash } from '../../json/hash.js';
import { canonical } from '../../json/json.js';
import { brokenInMatch, brokenProperty, lawOf, LAWS, notPlainJson } from '../../laws/laws.js';
import { unwrap } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { repeatSteps } from '../../session/play-loop.js';
import { type Branch, branchesOf } from '../branches.js';
import { type Failure, failureOf } from '../failure.js';

/** The most ways in which one step may go. */
export const MAX_BRANCHES = 100_000;

/** A state, with the step by which it was first reached. */
export interface Node<T extends GameTypes = GameTypes> {
  readonly parent: Node<T> | undefined;
  readonly move: Move<T> | undefined;
  readonly draws: readonly number[];
  /** The winners, if the game is over here. */
  readonly winners: readonly number[] | undefined;
  /** Where each branch leads. */
  children: readonly Node<T>[];
}

/** The states that were visited. */
export interface Graph<T extends GameTypes> {
  readonly root: Node<T>;
  readonly nodes: ReadonlyMap<string, Node<T>>;
  /** The depth of the deepest state. */
  readonly depth: number;
  readonly failures: readonly Failure[];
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

function drawsOf<T extends GameTypes>({ drawn }: Branch<T>): readonly number[] {
  return drawn.length === 0 ? NONE : drawn.map(({ value }) => value);
}

function nodeOf<T extends GameTypes>({ next }: Match<T>, parent?: Node<T>, branch?: Branch<T>): Node<T> {
  const winners = next.kind === 'over' ? next.winners : undefined;
  return { parent, move: branch?.move, draws: branch ? drawsOf(branch) : NONE, winners, children: NONE };
}

/** The shortest game to a node, played again. */
function stepsTo<T extends GameTypes>(game: Game<T>, start: Match<T>, node: Node<T>): Step<T>[] {
  const path: Node<T>[] = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return [...repeatSteps(game, start, path.reverse())].map((taken) => unwrap(taken).step);
}

/** The graph of a game from its start. A step that breaks a law leads nowhere. */
export function visit<T extends GameTypes>(game: Game<T>, start: Match<T>, bounds: Bounds): Graph<T> {
  const root = nodeOf(start);
  const nodes = new Map([[keyOf(start.state), root]]);
  const failures = new Map<string, Failure>();
  let depth = 0;
  const graph = (stoppedBy?: Graph<T>['stoppedBy']): Graph<T> => ({
    root,
    nodes,
    depth,
    failures: [...failures.values()],
    stoppedBy,
  });

  function fail(problem: Problem, from: Node<T>, branch?: Branch<T>): void {
    if (failures.has(lawOf(problem)!)) return;
    const last = branch && {
      move: branch.move,
      draws: drawsOf(branch),
      step: isLeft(branch.taken) ? undefined : branch.taken.right.step,
    };
    failures.set(
      lawOf(problem)!,
      failureOf(game, { setup: start.setup, steps: stepsTo(game, start, from), last, problem }),
    );
  }

  const atStart = brokenInMatch(game, start, []);
  if (atStart) fail(atStart, root);
  let layer: (readonly [Node<T>, Match<T>])[] = atStart ? [] : [[root, start]];
  while (layer.length > 0 && depth < bounds.depth) {
    const below: typeof layer = [];
    for (const [node, before] of layer) {
      const children: Node<T>[] = (node.children = []);
      let branches = 0;
      for (const branch of branchesOf(game, before)) {
        const { taken } = branch;
        if (++branches > MAX_BRANCHES || (isLeft(taken) && !lawOf(taken.left))) return graph('maxBranches');
        if (isLeft(taken)) {
          fail(taken.left, node, branch);
          if (failures.has(LAWS.returns)) return graph('stepTimeout');
          continue;
        }
        const { match, step } = taken.right;
        const key = keyOf(match.state);
        const known = nodes.get(key);
        const inState = known ? notPlainJson(match, step.events) : brokenInMatch(game, match, step.events);
        const problem = inState ?? brokenProperty(game, before, taken.right, branch.drawn);
        if (problem) fail(problem, node, branch);
        if (failures.has(LAWS.returns)) return graph('stepTimeout');
        if (problem) continue;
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
