/** The `search` bot: Monte Carlo tree search for any game, on the bot's own draws. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Outcome } from '../contract/choice.js';
import type { Bot, Game } from '../contract/game.js';
import { hasOption, sample } from '../engine/choices.js';
import { type Decider, FastRunner } from '../engine/fast-runner.js';
import { fewDecisions } from '../engine/list-moves.js';
import type { WaitingRule } from '../engine/question.js';
import { canonical, sameJson } from '../json/json.js';
import { ProblemError } from '../problem/problem-error.js';

const ITERATIONS = 2000;

/** A game that is imagined further than this counts as undecided. */
const HORIZON = 300;

const UNWATCHED = new Int32Array(1);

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
  return (scored * (0.1 + 1.8 * share)) / Math.max(seats, 2);
}

function childOf(parent: Node, seat: number, decision: unknown): Node {
  const key = `${seat} ${canonical(decision)}`;
  let child = parent.children.get(key);
  if (!child) parent.children.set(key, (child = newNode(seat)));
  return child;
}

/** UCB1, with the bit length in place of the logarithm, which differs between JavaScript engines. */
function ucbScore(node: Node, tree: Tree): number {
  const { offered, visits, reward } = node;
  return (reward + rewardOfScores(node, tree)) / visits + Math.sqrt((0.7 * (32 - Math.clz32(offered))) / visits);
}

/** A decision that has not been tried yet if there is one, and otherwise the most promising. */
function select(tree: Tree, parent: Node, choice: Choice, draw: Draw): [Node, unknown] {
  const legal = fewDecisions(choice);
  const children = legal.map((decision) => childOf(parent, choice.seat, decision));
  const first = draw(0, legal.length - 1);
  let [best, highest] = [first, -Infinity];
  for (let turn = 0; turn < children.length; turn++) {
    const index = (first + turn) % children.length;
    const child = children[index]!;
    child.offered++;
    const promise = child.visits === 0 ? Infinity : ucbScore(child, tree);
    if (promise > highest) [best, highest] = [index, promise];
  }
  return [children[best]!, legal[best]!];
}

/** Goes down the tree, adds one node, plays on at random, and credits the result to each decision on the way. */
function iterate(runner: FastRunner, tree: Tree, draw: Draw): void {
  const { root, seats } = tree;
  const path: Node[] = [];
  let node: Node | undefined = root;
  const decide: Decider['decide'] = (choice) => {
    if (!hasOption(choice)) return undefined;
    // Seats that move at once do not see each other's decisions, so the others' stay out of the tree.
    if (!node || (runner.next.kind === 'together' && choice.seat !== root.seat)) return sample(choice, draw);
    const [child, decision]: [Node, unknown] = select(tree, node, choice, draw);
    path.push(child);
    node = child.visits > 0 ? child : undefined;
    return decision;
  };
  // The searching seat is the one that moves now. After that, a race goes by chance.
  const first: Decider['first'] = (choices, step) =>
    (step === 1 && choices.find(({ seat }) => seat === root.seat)) || choices[draw(0, choices.length - 1)]!;
  runner.playOut({ first, decide }, HORIZON, UNWATCHED);
  const { winners, scores }: Partial<Outcome> = runner.next.kind === 'over' ? runner.next : {};
  // With no winner the seats share the game, except that a lone player has then lost it.
  const share = winners && seats === 1 ? 0 : 1 / Math.max(seats, 2);
  for (const visited of path) {
    visited.visits++;
    const score = scores?.[visited.seat];
    if (winners?.length) visited.reward += Number(winners.includes(visited.seat)) / winners.length;
    else if (score === undefined) visited.reward += share;
    else {
      visited.scored++;
      visited.score += score;
      [tree.lowest, tree.highest] = [Math.min(tree.lowest, score), Math.max(tree.highest, score)];
    }
  }
}

/** Why the search bot cannot play this game fairly, if it cannot. */
export function whyNoSearch({ name, view, imagine, secretSetup }: Game): string | undefined {
  if (view && !imagine)
    return `the search bot cannot play ${name}: it has a "view", and no "imagine" to make states from one.`;
  return secretSetup
    ? `the search bot cannot play ${name}: running the rules would show it the secret setup.`
    : undefined;
}

type BotContext = Parameters<Bot>[2];

/** The decision that was tried most often. `imagine` gives a state to search from, and with `rule` that rule began there. */
function search(
  game: Game,
  iterations: number,
  choice: Choice,
  { setup, draw }: BotContext,
  imagine: () => unknown,
  rule?: Pick<WaitingRule, 'moves' | 'draws'>,
): unknown {
  const decisions = fewDecisions(choice);
  if (decisions.length === 1) return decisions[0];
  const table = { setup, seats: game.seats(setup) };
  function grow(runner: FastRunner): Node {
    const tree = { root: newNode(choice.seat), seats: table.seats.length, lowest: Infinity, highest: -Infinity };
    for (let iteration = 0; iteration < iterations; iteration++) {
      runner.start(imagine(), table, { draw }, rule);
      iterate(runner, tree, draw);
    }
    return tree.root;
  }
  let root: Node;
  try {
    root = grow(new FastRunner(game));
  } catch (error) {
    if (error instanceof ProblemError) throw error;
    // Only what fails on drafts is a fault of the rules.
    root = grow(new FastRunner(game, 'drafts'));
  }
  const visits = decisions.map((decision) => childOf(root, choice.seat, decision).visits);
  return decisions[visits.indexOf(visits.reduce((most, count) => Math.max(most, count)))];
}

/** The search bot's answer to a rule, in a game without a `view`. The seats that have answered it already are asked again. */
export function searchInRule(
  game: Game,
  bot: Bot,
  { state, moves, draws, question }: WaitingRule,
  choice: Choice,
  context: BotContext,
): unknown {
  return search(game, iterationsOf.get(bot)!, choice, context, () => state, {
    moves: moves.slice(0, moves.length - question.given.length),
    draws,
  });
}

const iterationsOf = new WeakMap<Bot, number>();

/** Whether this bot came from `searchBot`. */
export const isSearchBot = (bot: Bot): boolean => iterationsOf.has(bot);

/** The bot that plays this game to win, or else for its score, with so many iterations for each decision. */
export function searchBot(game: Game, iterations: number = ITERATIONS): Bot {
  const bot: Bot = (view, legal, context) => {
    const { seat, forms, setup, draw } = context;
    let checked = false;
    return search(game, iterations, { seat, legal, forms }, context, () => {
      if (!game.view) return view;
      const state = game.imagine!(view, { seat, setup, draw });
      if (!checked && !sameJson(game.view(state, seat, setup), view))
        throw new Error('"imagine" gave a state whose view is not the one that it was given');
      checked = true;
      return state;
    });
  };
  iterationsOf.set(bot, iterations);
  return bot;
}
