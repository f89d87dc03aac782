/** Visits each state of a game once, breadth first, asking the laws on the way. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '../../contract/game.js';
import { movesOf } from '../../engine/list-moves.js';
import { identityOf, type Match } from '../../engine/match.js';
import type { StepInput } from '../../engine/runner.js';
import { hash } from '../../json/hash.js';
import { canonical, sameJson } from '../../json/json.js';
import { type Branch, branchesOf, brokenInBranch } from '../../laws/branches.js';
import { cannotEnd } from '../../laws/can-end.js';
import { brokenInMatch, lawOf } from '../../laws/laws.js';
import { unwrap } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { repeatSteps } from '../../session/play-loop.js';
import { type Failure, failureOf } from '../failure.js';
import { inKeyOrder, KeyOrders, orderOf } from './key-orders.js';

/** The most ways in which one step may go. */
export const MAX_BRANCHES = 100_000;

/** A state, with the step by which it was first reached. */
export interface Node extends StepInput {
  readonly parent: Node | undefined;
  /** The order of its keys then. */
  readonly order: number;
  /** The winners, if the game is over here. */
  readonly winners: readonly number[] | undefined;
  /** Where each branch leads. */
  children: readonly Node[];
}

/** How far a visit has come within the depth that it is at. */
export interface DepthProgress {
  readonly depth: number;
  /** Of its `states`, so many are `done`, with so many `steps` taken from them. */
  readonly states: number;
  readonly done: number;
  readonly steps: number;
}

/** How far the visit goes. */
export interface Bounds {
  readonly depth: number;
  readonly maxStates: number;
  readonly onProgress?: ((states: number, atDepth: DepthProgress) => void) | undefined;
}

/** Why a visit has stopped short. With `keyOrder`, two states that it merged go on differently. */
export type Stop = 'maxStates' | 'maxBranches' | 'keyOrder';

const NONE: readonly never[] = [];

const winnersOf = ({ next }: Match): Node['winners'] => (next.kind === 'over' ? next.winners : undefined);

/** The graph of a game from its start. A step that breaks a law leads nowhere. */
export class StateGraph {
  readonly root: Node;
  readonly nodes = new Map<string, Node>();
  readonly failures = new Map<string, Failure>();
  /** Without it, states whose keys are in another order are other states. */
  readonly keyOrders: KeyOrders<Node> | undefined;
  readonly stoppedBy: Stop | undefined;
  /** The depth of the deepest state. */
  depth = 0;
  readonly #game: Game;
  readonly #start: Match;
  readonly #bounds: Bounds;
  /** The states of the next depth that are not over. */
  #below: (readonly [Node, Match])[] = [];
  /** The states with a step that breaks a law. */
  readonly #faulty = new Set<Node>();
  #progress = { depth: 0, states: 0, done: 0, steps: 0 };

  constructor(game: Game, start: Match, bounds: Bounds, keyOrders: KeyOrders<Node> | undefined) {
    [this.#game, this.#start, this.#bounds, this.keyOrders] = [game, start, bounds, keyOrders];
    this.root = this.#add(this.#keyOf(start), start, undefined, undefined);
    const atStart = brokenInMatch(game, start, []);
    if (atStart) this.#fail(atStart, this.root);
    else this.stoppedBy = this.#visitAll();
    this.#askCanEnd();
  }

  /** Finds the first state from which no end follows. One whose steps are not all known may still lead to an end. */
  #askCanEnd(): void {
    const nodes = [...this.nodes.values()];
    if (this.stoppedBy || !nodes.some(({ winners }) => winners)) return;
    const mayEnd = new Set(nodes.filter((node) => node.children.length === 0 || this.#faulty.has(node)));
    const parents = new Map<Node, Node[]>();
    for (const node of nodes)
      for (const child of node.children) if (!parents.get(child)?.push(node)) parents.set(child, [node]);
    for (const node of mayEnd) for (const parent of parents.get(node) ?? NONE) mayEnd.add(parent);
    const stuck = nodes.find((node) => !mayEnd.has(node));
    if (!stuck) return;
    const following = new Set([stuck]);
    for (const { children } of following) for (const child of children) following.add(child);
    this.#fail(cannotEnd(pathTo(stuck).length, following.size), stuck);
  }

  #visitAll(): Stop | undefined {
    for (let depth = 0; depth < this.#bounds.depth; depth++) {
      const [layer, reordered] = [this.#below, this.keyOrders?.take() ?? []];
      if (layer.length + reordered.length === 0) break;
      this.#below = [];
      this.#progress = { depth, states: layer.length + reordered.length, done: 0, steps: 0 };
      for (const [node, match] of layer) {
        const stop = this.#follow(node, match, (node.children = []), true);
        if (stop) return stop;
      }
      for (const [node, match] of reordered) {
        const children: Node[] = [];
        if (this.#follow(node, match, children, false) || !sameItems(children, node.children)) return 'keyOrder';
      }
    }
    return undefined;
  }

  /** Takes every step from a state, and lists where each leads. Only in its `first` order may it find anything new. */
  #follow(node: Node, before: Match, children: Node[], first: boolean): Stop | undefined {
    const moves = movesOf(before, MAX_BRANCHES);
    if (moves.length > MAX_BRANCHES) return 'maxBranches';
    let branches = 0;
    for (const branch of branchesOf(this.#game, before, moves, () => pathTo(node))) {
      const { taken } = branch;
      if (++branches > MAX_BRANCHES || (isLeft(taken) && !lawOf(taken.left))) return 'maxBranches';
      if (++this.#progress.steps % 256 === 0) this.#bounds.onProgress?.(this.nodes.size, { ...this.#progress });
      const match = isLeft(taken) ? undefined : taken.right.match;
      const key = match ? this.#keyOf(match) : '';
      const known = this.nodes.get(key);
      const order = known && this.keyOrders ? orderOf(identityOf(match!)) : known?.order;
      const problem = brokenInBranch(this.#game, before, branch, known !== undefined && known.order === order);
      if (!first && (problem ? !this.failures.has(lawOf(problem)!) : !known)) return 'keyOrder';
      if (problem) this.#fail(problem, node, branch);
      if (problem || !match) continue;
      if (!known && this.nodes.size >= this.#bounds.maxStates) return 'maxStates';
      children.push(known ?? this.#add(key, match, node, branch));
      if (!known || known.order === order) continue;
      if (!sameJson(known.winners, winnersOf(match))) return 'keyOrder';
      if (!known.winners) this.keyOrders!.add(known, match, order!);
    }
    this.#progress.done++;
    return undefined;
  }

  /** A state is known by 106 bits of hash, which is far smaller than its text and as good. */
  #keyOf(match: Match): string {
    const text = (this.keyOrders ? canonical : inKeyOrder)(identityOf(match));
    return `${hash(text).toString(36)} ${hash(text, 1).toString(36)}`;
  }

  #add(key: string, match: Match, parent: Node | undefined, branch: Branch | undefined): Node {
    const draws = branch?.draws.length ? branch.draws : NONE;
    const node = {
      parent,
      move: branch?.move,
      draws,
      order: orderOf(identityOf(match)),
      winners: winnersOf(match),
      children: NONE,
    };
    this.nodes.set(key, node);
    this.depth = match.step;
    if (!node.winners) this.#below.push([node, match]);
    return node;
  }

  /** Keeps the first game that breaks each law, which is a shortest one. */
  #fail(problem: Problem, from: Node, branch?: Branch): void {
    this.#faulty.add(from);
    if (this.failures.has(lawOf(problem)!)) return;
    const steps = [...repeatSteps(this.#game, this.#start, pathTo(from))].map((taken) => unwrap(taken).step);
    const last = branch && { ...branch, step: isLeft(branch.taken) ? undefined : branch.taken.right.step };
    this.failures.set(lawOf(problem)!, failureOf(this.#game, { setup: this.#start.setup, steps, last, problem }));
  }
}

function pathTo(node: Node): Node[] {
  const path: Node[] = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

function sameItems(some: readonly Node[], others: readonly Node[]): boolean {
  const surplus = new Map<Node, number>();
  for (const node of some) surplus.set(node, (surplus.get(node) ?? 0) + 1);
  return (
    some.length === others.length &&
    others.every((node) => surplus.set(node, (surplus.get(node) ?? 0) - 1).get(node)! >= 0)
  );
}
