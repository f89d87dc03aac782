/** The one search through every way that a game can go: for `explore`, for shorter failures, and to prove that there is no end. */
import type { Drawn } from '../contract/chance.js';
import { hash } from '../json/hash.js';
import { problemIn, refuse } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { type Move, outcomeOf } from './choices.js';
import { identityOf, type Match } from './match.js';
import { noteStepUnderWay } from './step-under-way.js';
import { StepError, type StepInput, takeStep, type Transition } from './step.js';

/** A state, with the step by which it was first reached. */
export interface SearchNode extends StepInput {
  readonly parent: SearchNode | undefined;
  /** The winners, if the game is over here. */
  readonly winners: readonly number[] | undefined;
  /** Where each of its steps leads, but for those that have a problem. */
  readonly children: SearchNode[];
}

/** One way in which a step went. It has no `transition` if it could not be taken. */
interface SearchEdge {
  readonly from: SearchNode;
  readonly input: StepInput;
  readonly transition?: Transition | undefined;
  readonly problem?: Problem | undefined;
}

/** How far a search has come within the depth that it is at: of its `states`, so many are `done`, with so many `steps` taken from them. */
export interface DepthProgress {
  depth: number;
  states: number;
  done: number;
  steps: number;
}

/** What a search tries, and where it stops. */
interface SearchOptions {
  /** Nothing, if there are too many to list. */
  readonly moves: (match: Match) => readonly (Move | undefined)[] | undefined;
  /** The value to try after this draw's; above `max` there is none. Default: every value. */
  readonly following?: (drawn: Drawn) => number;
  /** A step with a problem leads nowhere. */
  readonly problemOf: (transition: Transition, isNewState: boolean) => Problem | undefined;
  readonly depth?: number;
  readonly maxStates?: number;
  /** The most ways in which one step may go. */
  readonly maxBranches: number;
  /** The steps that led to the start, if it is not at step 0. */
  readonly scriptToStart?: () => readonly StepInput[];
}

/** A rule that draws until it likes the result has branches without end. They fail as `outOfDraws` at this depth. */
const MOST_DRAWS = 1000;

/** A state is known by 106 bits of hash, which is far smaller than its text and as good. A rule can read the order of keys, so that counts. */
function keyOf(match: Match): string {
  let text = '';
  try {
    text = JSON.stringify(identityOf(match)) ?? '';
  } catch {
    // What JSON cannot hold is left for the law of plain JSON to name.
  }
  return `${hash(text).toString(36)} ${hash(text, 1).toString(36)}`;
}

/** The steps from the start of a search to a node. */
export function scriptTo(node: SearchNode): StepInput[] {
  const script: StepInput[] = [];
  for (let at = node; at.parent; at = at.parent) script.push({ move: at.move, draws: at.draws });
  return script.reverse();
}

/** Visits each state once, in the order of the shortest game that reaches it. */
export class BreadthFirstSearch {
  readonly root: SearchNode;
  readonly nodes = new Map<string, SearchNode>();
  /** The depth of the deepest state. */
  deepest = 0;
  progress: DepthProgress = { depth: 0, states: 0, done: 0, steps: 0 };
  stoppedBy: 'maxStates' | 'maxBranches' | undefined;
  readonly #options: SearchOptions;
  /** The states of the next depth that are not over. */
  #below: (readonly [SearchNode, Match])[] = [];

  constructor(start: Match, options: SearchOptions) {
    this.#options = options;
    this.root = this.#add(keyOf(start), start, undefined, { draws: [] });
  }

  /** Goes on with the search for as long as the caller takes its edges. */
  *edges(): Generator<SearchEdge> {
    const { depth: lastDepth = Infinity } = this.#options;
    try {
      for (let depth = 0; depth < lastDepth && this.#below.length > 0; depth++) {
        const layer = this.#below;
        this.#below = [];
        this.progress = { depth, states: layer.length, done: 0, steps: 0 };
        for (const [node, match] of layer) {
          yield* this.#edgesFrom(node, match);
          if (this.stoppedBy) return;
          this.progress.done++;
        }
      }
    } finally {
      noteStepUnderWay(undefined);
    }
  }

  *#edgesFrom(node: SearchNode, match: Match): Generator<SearchEdge> {
    const { maxBranches, following = ({ value }: Drawn): number => value + 1 } = this.#options;
    let moves;
    try {
      moves = this.#options.moves(match);
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      return yield { from: node, input: error.input, problem: error.cause };
    }
    if (!moves) {
      this.stoppedBy = 'maxBranches';
      return;
    }
    let branches = moves.length;
    for (const move of moves) {
      // The draws count up like an odometer: the last that can still rise does, and those after it start again.
      for (let fixed: number[] = []; ; branches++) {
        if (branches > maxBranches) this.stoppedBy = 'maxBranches';
        if (this.stoppedBy) return;
        const drawn: Drawn[] = [];
        const edge = this.#take(node, match, move, fixed, drawn);
        this.progress.steps++;
        yield edge;
        const last = drawn.findLastIndex((one) => following(one) <= one.max);
        if (last < 0) break;
        fixed = [...edge.input.draws.slice(0, last), following(drawn[last]!)];
      }
    }
  }

  /** Takes a step whose first draws are `fixed`, and whose others are the lowest. It notes them in `drawn`. */
  #take(from: SearchNode, before: Match, move: Move | undefined, fixed: readonly number[], drawn: Drawn[]): SearchEdge {
    const { problemOf, maxStates = Infinity, scriptToStart } = this.#options;
    const input = { move, draws: [] as number[] };
    function draw(min: number, max: number, stream: string): number {
      if (drawn.length >= MOST_DRAWS) refuse({ kind: 'outOfDraws', min, max });
      const value = fixed[drawn.length] ?? min;
      drawn.push({ min, max, stream, value });
      input.draws.push(value);
      return value;
    }
    noteStepUnderWay(() => {
      const script = [...(scriptToStart?.() ?? []), ...scriptTo(from), input];
      return { setup: before.setup, step: script.length, script };
    });

    let transition: Transition;
    try {
      transition = takeStep(before, move, { draw });
    } catch (error) {
      return { from, input, problem: problemIn(error) };
    }
    const key = keyOf(transition.after);
    const known = this.nodes.get(key);
    const problem = problemOf(transition, !known);
    if (problem) return { from, input, transition, problem };
    if (!known && this.nodes.size >= maxStates) this.stoppedBy = 'maxStates';
    else from.children.push(known ?? this.#add(key, transition.after, from, input));
    return { from, input, transition };
  }

  #add(key: string, match: Match, parent: SearchNode | undefined, { move, draws }: StepInput): SearchNode {
    const node = { parent, move, draws, winners: outcomeOf(match.next)?.winners, children: [] };
    this.nodes.set(key, node);
    this.deepest = match.step;
    if (!node.winners) this.#below.push([node, match]);
    return node;
  }
}
