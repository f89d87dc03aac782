/** The search of a game that has no `evaluate`: Monte Carlo tree search, with random play to the end. */
import type { Draw } from '../contract/chance.js';
import type { ImaginedGame } from '../contract/imagined-game.js';
import { seatsAsked } from '../engine/choices.js';
import { canonical } from '../json/canonical.js';

/** A game that is imagined further than this counts as undecided. */
const HORIZON = 300;

/**
 * A decision after some line of decisions. The tree holds no states, so chance and hidden cards are drawn anew
 * in each iteration, and a decision is judged against the iterations in which it was legal.
 */
interface Node {
  readonly seat: number;
  readonly children: Map<string, Node>;
  offered: number;
  visits: number;
  reward: number;
  /** The iterations that ended with scores and no winner, and the sum of this seat's scores in them. */
  scored: number;
  score: number;
}

const newNode = (seat: number): Node => ({
  seat,
  children: new Map(),
  offered: 0,
  visits: 0,
  reward: 0,
  scored: 0,
  score: 0,
});

/** One search: its tree, and the range of the scores that it has met. */
interface Tree {
  readonly root: Node;
  readonly seats: number;
  lowest: number;
  highest: number;
}

/** What the games that nobody won are worth, by their scores: always more than a loss, and less than a win. */
function rewardOfScores({ scored, score }: Node, { seats, lowest, highest }: Tree): number {
  if (scored === 0) return 0;
  const share = highest > lowest ? (score / scored - lowest) / (highest - lowest) : 0.5;
  return (scored * (0.4 + 1.2 * share)) / Math.max(seats, 2);
}

function childOf(parent: Node, seat: number, decision: unknown): Node {
  const key = `${seat} ${canonical(decision)}`;
  let child = parent.children.get(key);
  if (!child) {
    child = newNode(seat);
    parent.children.set(key, child);
  }
  return child;
}

/** UCB1, with the bit length in place of the logarithm, which differs between JavaScript engines. */
function ucbScore(node: Node, tree: Tree): number {
  const { offered, visits, reward } = node;
  return (reward + rewardOfScores(node, tree)) / visits + Math.sqrt((0.7 * (32 - Math.clz32(offered))) / visits);
}

/** A decision that has not been tried yet if there is one, and otherwise the most promising. */
function select(tree: Tree, parent: Node, seat: number, legal: readonly unknown[], draw: Draw): [Node, unknown] {
  const children = legal.map((decision) => childOf(parent, seat, decision));
  const first = draw(0, legal.length - 1);
  let best = first;
  let highest = -Infinity;
  for (let turn = 0; turn < children.length; turn++) {
    const index = (first + turn) % children.length;
    const child = children[index]!;
    child.offered++;
    const promise = child.visits === 0 ? Infinity : ucbScore(child, tree);
    if (promise > highest) {
      best = index;
      highest = promise;
    }
  }
  return [children[best]!, legal[best]!];
}

/** Goes down the tree, adds one node, and plays on at random. It gives the nodes on the way. */
function playOut(game: ImaginedGame, tree: Tree, draw: Draw): Node[] {
  const { root } = tree;
  const path: Node[] = [];
  let node: Node | undefined = root;
  for (let { next } = game; next.kind !== 'over' && game.steps < HORIZON; { next } = game) {
    if (next.kind === 'auto') {
      game.play();
      continue;
    }
    // The searching seat is the one that moves now. After that, a race goes by chance.
    const asked = seatsAsked(next);
    const seat = game.steps === 0 ? root.seat : asked[asked.length > 1 ? draw(0, asked.length - 1) : 0]!;
    let decision: unknown;
    // Seats that move at once do not see each other's decisions, so the others' stay out of the tree.
    if (!node || (next.kind === 'together' && seat !== root.seat)) decision = game.sample(seat);
    else {
      const legal = game.decisions(seat);
      if (legal.length === 0) break;
      const [child, selected]: [Node, unknown] = select(tree, node, seat, legal, draw);
      path.push(child);
      node = child.visits > 0 ? child : undefined;
      decision = selected;
    }
    if (decision === undefined) break;
    game.play({ seat, decision });
  }
  return path;
}

/** Credits the result of a game to each decision on its way. */
function credit(tree: Tree, path: readonly Node[], { next, steps }: ImaginedGame): void {
  const { winners, scores } = next.kind === 'over' ? next : { winners: undefined, scores: undefined };
  const share = 1 / Math.max(tree.seats, 2);
  // A late win is worth up to a tenth less: enough to finish a game, and too little to take a risk for.
  const soon = 1 - (0.1 * steps) / (steps + 20);
  for (const visited of path) {
    visited.visits++;
    const score = scores?.[visited.seat];
    if (winners?.length) {
      if (winners.includes(visited.seat)) visited.reward += share + ((1 - share) * soon) / winners.length;
    } else if (score !== undefined) {
      visited.scored++;
      visited.score += score;
      tree.lowest = Math.min(tree.lowest, score);
      tree.highest = Math.max(tree.highest, score);
    }
    // With no winner the seats share the game, except that a lone player has then lost it.
    else if (!winners || tree.seats > 1) visited.reward += share;
  }
}

/** The decision that was tried most often, and of those the best. It gives nothing if no try came to an end. */
export function searchTree(
  imagine: () => ImaginedGame,
  { seat, draw }: { readonly seat: number; readonly draw: Draw },
  decisions: readonly unknown[],
  tries: number,
): unknown {
  let game = imagine();
  const tree = { root: newNode(seat), seats: game.seats, lowest: Infinity, highest: -Infinity };
  let hasEnded = false;
  for (let tried = 0; tried < tries; tried++) {
    if (tried > 0) game = imagine();
    credit(tree, playOut(game, tree, draw), game);
    hasEnded ||= game.next.kind === 'over';
  }
  const nodes = decisions.map((decision) => childOf(tree.root, seat, decision));
  const total = (node: Node): number => node.reward + rewardOfScores(node, tree);
  const [best] = nodes.toSorted((a, b) => b.visits - a.visits || total(b) - total(a));
  return hasEnded ? decisions[nodes.indexOf(best!)] : undefined;
}
