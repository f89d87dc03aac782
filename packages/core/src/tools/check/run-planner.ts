/** What each run of `check` tries: where it starts, how far it goes, and which bots it asks. */
import { findBot, type Seating, usualBot } from '../../bots/bots.js';
import type { Draw } from '../../contract/chance.js';
import type { Bot, Game, Seat } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import { formatProblem } from '../../problem/format-problem.js';
import { brokenLaw, LAWS } from '../../problem/law-names.js';
import { problemOf } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { Frontier } from './frontier.js';
import type { RunPlan } from './one-run.js';
import { OBEDIENT, pick, randomPlayer, type RunPlayer } from './players.js';
import { matchIn, type Position } from './position.js';

/** One run in so many is a whole game: of a random player, and of the bots. */
const WHOLE_GAMES = { random: 160, ofBots: 40 };

/** The share of `maxSteps` that the other runs may take: from the start, from a position, and to save up near the end of a game. */
const SHARES = {
  fromStart: [1 / 4, 1 / 10, 1 / 20, 1 / 20, 1 / 40, 1 / 40],
  fromPosition: [1 / 10, 1 / 20, 1 / 40, 1 / 40],
  saving: 1 / 6,
};

/** A position before this step is soon reached from the start, and that tries a new setup too. */
const OPENING = 20;

type BotOf = NonNullable<RunPlan['botOf']>;

/** One run. */
export interface PlannedRun extends Pick<RunPlan, 'to' | 'botOf'> {
  /** Without one, it starts a game on a setup of its own. */
  readonly from?: Position | undefined;
  readonly player: RunPlayer;
  /** Whether later runs may start anywhere in its game. */
  readonly isKept?: boolean;
}

function ownBot(game: Game, name: string): Bot | undefined {
  return game.bots?.[name] && findBot(game, name);
}

/** Each seat's usual bot, if that is one of the game's own. */
export function usualOwnBots(game: Game): BotOf {
  return (seats, seat) => ownBot(game, usualBot(game, seats[seat]));
}

/** Plans the runs of one part, in their order. Most of them go on from where earlier ones have been. */
export class RunPlanner {
  readonly frontier: Frontier;
  readonly #game: Game;
  readonly #maxSteps: number;
  readonly #asked: ReadonlyMap<number, Bot>;
  /** The game's bots that some seat has named. Such a bot may be written for that seat alone. */
  readonly #seated = new Set<string>();

  /** It throws if a bot that is `asked` for does not exist. */
  constructor(game: Game, seed: string, maxSteps: number, asked: Seating = {}) {
    this.frontier = new Frontier(seed);
    this.#game = game;
    this.#maxSteps = maxSteps;
    this.#asked = new Map(Object.entries(asked).map(([seat, bot]) => [Number(seat), findBot(game, bot)]));
  }

  /** Notes who sits at this table. Gives the problem with a seat that names a bot which cannot play. */
  noteSeats(seats: readonly Seat[]): Problem | undefined {
    for (const [index, seat] of seats.entries()) {
      const name = usualBot(this.#game, seat);
      const problem = this.#seated.has(name) ? undefined : problemOf(() => findBot(this.#game, name));
      if (problem) return brokenLaw(LAWS.legalBots, 0, `for seat ${index}, ${formatProblem(problem)}`);
      this.#seated.add(name);
    }
    return undefined;
  }

  /** `whereItIs` gives the position that the run has got to, once it is under way. */
  plan(seed: string, index: number, whereItIs: () => Position | undefined): PlannedRun {
    const game = this.#game;
    const most = this.#maxSteps;
    const draw = quickDraw(`${seed}/plan`);
    const botOf = this.#botsToTest(index);
    if (index % WHOLE_GAMES.random === 0) return { to: most, botOf, player: randomPlayer(game, seed) };
    if (index % WHOLE_GAMES.ofBots === 1)
      return { to: most, botOf: usualOwnBots(game), player: randomPlayer(game, seed, OBEDIENT), isKept: true };

    const late = !botOf && draw(1, 5) === 1 ? this.frontier.pickNearEnd() : undefined;
    if (late) {
      const to = Math.min(most, matchIn(late).step + Math.ceil(most * SHARES.saving));
      return { from: late, to, player: randomPlayer(game, seed, this.frontier.saver()) };
    }

    const start = draw(1, 3) > 1 ? this.#start(draw) : undefined;
    const from = start && matchIn(start).step >= OPENING && matchIn(start).step < most ? start : undefined;
    const player = randomPlayer(game, seed, { taste: this.frontier.tastes.pick(from, whereItIs) });
    if (!from) return { to: Math.ceil(most * pick(SHARES.fromStart, draw)), botOf, player };
    const to = Math.min(most, matchIn(from).step + Math.ceil(most * pick(SHARES.fromPosition, draw)));
    return { from, to, botOf: botOf ?? (draw(0, 1) === 1 ? usualOwnBots(game) : undefined), player };
  }

  #start(draw: Draw): Position | undefined {
    const { frontier } = this;
    const way = draw(1, 4);
    return ((way === 1 ? frontier.pickInWholeGame() : way < 4 && frontier.pickLasting()) || frontier.pick())?.position;
  }

  /** The bots that were asked for play in every other run, and each of the game's own in a few. */
  #botsToTest(index: number): BotOf | undefined {
    const game = this.#game;
    if (index % 2 === 0 && this.#asked.size > 0)
      return (seats, seat) => this.#asked.get(seat) ?? usualOwnBots(game)(seats, seat);
    const names = Object.keys(game.bots ?? {});
    const own = index % 8 === 3 ? names[(index >> 3) % names.length] : undefined;
    if (own === undefined) return undefined;
    return (seats, seat) =>
      own === usualBot(game, seats[seat]) || !this.#seated.has(own) ? ownBot(game, own) : undefined;
  }
}
