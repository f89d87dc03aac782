/** The `search` bot: Monte Carlo tree search for any game, on the bot's own draws. */
import type { Draw } from '../contract/chance.js';
import type { Choice } from '../contract/choice.js';
import type { Bot, Game } from '../contract/game.js';
import { hasOption, sample } from '../engine/choices.js';
import { type Decider, FastRunner } from '../engine/fast-runner.js';
import { fewDecisions } from '../engine/list-moves.js';
import type { WaitingRule } from '../engine/question.js';
import { canonical, copy, sameJson } from '../json/json.js';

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
}

const newNode = (seat: number): Node => ({ seat, children: new Map(), offered: 0, visits: 0, reward: 0 });

function childOf(parent: Node, seat: number, decision: unknown): Node {
  const key = `${seat} ${canonical(decision)}`;
  let child = parent.children.get(key);
  if (!child) parent.children.set(key, (child = newNode(seat)));
  return child;
}

/** UCB1, with the bit length in place of the logarithm, which differs between JavaScript engines. */
function ucbScore({ offered, visits, reward }: Node): number {
  return reward / visits + Math.sqrt((0.7 * (32 - Math.clz32(offered))) / visits);
}

/** A decision that has not been tried yet if there is one, and otherwise the most promising. */
function select(parent: Node, choice: Choice, draw: Draw): [Node, unknown] {
  const legal = fewDecisions(choice);
  const children = legal.map((decision) => childOf(parent, choice.seat, decision));
  const first = draw(0, legal.length - 1);
  let [best, highest] = [first, -Infinity];
  for (let turn = 0; turn < children.length; turn++) {
    const index = (first + turn) % children.length;
    const child = children[index]!;
    child.offered++;
    const promise = child.visits === 0 ? Infinity : ucbScore(child);
    if (promise > highest) [best, highest] = [index, promise];
  }
  return [children[best]!, legal[best]!];
}

/** Goes down the tree, adds one node, plays on at random, and credits the result to each decision on the way. */
function iterate(runner: FastRunner, root: Node, seats: number, draw: Draw): void {
  const path: Node[] = [];
  let node: Node | undefined = root;
  const decide: Decider = (choice) => {
    if (!hasOption(choice)) return undefined;
    // Seats that move at once do not see each other's decisions, so the others' stay out of the tree.
    if (!node || (runner.next.kind === 'together' && choice.seat !== root.seat)) return sample(choice, draw);
    const [child, decision]: [Node, unknown] = select(node, choice, draw);
    path.push(child);
    node = child.visits > 0 ? child : undefined;
    return decision;
  };
  runner.playOut(decide, HORIZON, UNWATCHED, root.seat);
  const winners = runner.next.kind === 'over' ? runner.next.winners : undefined;
  // With no winner the seats share the game, except that a lone player has then lost it.
  const share = winners && seats === 1 ? 0 : 1 / Math.max(seats, 2);
  for (const visited of path) {
    visited.visits++;
    visited.reward += winners?.length ? Number(winners.includes(visited.seat)) / winners.length : share;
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
  choice: Choice,
  { setup, draw }: BotContext,
  imagine: () => unknown,
  rule?: Pick<WaitingRule, 'moves' | 'draws'>,
): unknown {
  const decisions = fewDecisions(choice);
  if (decisions.length === 1) return decisions[0];
  const table = { setup, seats: game.seats(setup) };
  const root = newNode(choice.seat);
  const dice = { draw };
  FastRunner.borrow(game, (runner) => {
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      runner.start(copy(imagine()), table, dice, rule);
      iterate(runner, root, table.seats.length, draw);
    }
  });
  const visits = decisions.map((decision) => childOf(root, choice.seat, decision).visits);
  return decisions[visits.indexOf(visits.reduce((most, count) => Math.max(most, count)))];
}

/** The search bot's answer to a rule, in a game without a `view`. The seats that have answered it already are asked again. */
export function searchInRule(
  game: Game,
  { state, moves, draws, question }: WaitingRule,
  choice: Choice,
  context: BotContext,
): unknown {
  return search(game, choice, context, () => state, {
    moves: moves.slice(0, moves.length - question.given.length),
    draws,
  });
}

const searchBots = new WeakSet<Bot>();

/** Whether this bot came from `searchBot`. */
export const isSearchBot = (bot: Bot): boolean => searchBots.has(bot);

/** The bot that plays to win this game, with a fixed number of iterations for each decision. */
export function searchBot(game: Game): Bot {
  const bot: Bot = (view, legal, context) => {
    const { seat, forms, setup, draw } = context;
    let checked = false;
    return search(game, { seat, legal, forms }, context, () => {
      if (!game.view) return view;
      const state = game.imagine!(view, { seat, setup, draw });
      if (!checked && !sameJson(game.view(state, seat, setup), view))
        throw new Error('"imagine" gave a state whose view is not the one that it was given');
      checked = true;
      return state;
    });
  };
  searchBots.add(bot);
  return bot;
}
