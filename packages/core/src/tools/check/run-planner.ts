/** What each run of `check` tries: which bots it asks, and of which steps it asks the slow laws. */
import { findBot, type Seating, usualBot } from '../../bots/bots.js';
import type { Bot, Game, Seat } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Step } from '../../engine/step.js';
import type { Law } from '../../laws/law.js';
import { formatProblem } from '../../problem/format-problem.js';
import { brokenLaw, LAWS } from '../../problem/law-names.js';
import { problemOf } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import type { RunPlan } from './one-run.js';
import { pick } from './players.js';

/** The laws that are asked of the step with this count: the slow ones only in their turn. */
export function lawsInTurn(laws: readonly Law[], count: number): Law[] {
  return laws.filter(({ oneStepIn = 1 }) => count % oneStepIn === 0);
}

/** Plans the runs of one check, in their order. */
export class RunPlanner {
  readonly #game: Game;
  readonly #maxSteps: number;
  readonly #asked: ReadonlyMap<number, Bot>;
  /** The game's bots that some seat has named. Such a bot may be written for that seat alone. */
  readonly #seated = new Set<string>();
  readonly #types = new Set<string>();
  #deepest = -1;
  #steps = 0;

  /** It throws if a bot that is `asked` for does not exist. */
  constructor(game: Game, maxSteps: number, asked: Seating = {}) {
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

  plan(seed: string, index: number): RunPlan {
    const draw = quickDraw(`${seed}/plan`);
    const to = index === 0 ? this.#maxSteps : Math.ceil(this.#maxSteps / pick([1, 4, 4, 10, 10], draw));
    const names = Object.keys(this.#game.bots ?? {});
    const own = index % 8 === 3 ? names[(index >> 3) % names.length] : undefined;
    const asking = index % 2 === 0 && this.#asked.size > 0;
    return {
      seed,
      to,
      lawsFor: (laws, { step }) => (this.#isNew(step) || step.step === to ? laws : lawsInTurn(laws, ++this.#steps)),
      botOf: (seats, seat) => {
        const usual = usualBot(this.#game, seats[seat]);
        if (asking) return this.#asked.get(seat) ?? this.#ownBot(usual);
        return own !== undefined && (own === usual || !this.#seated.has(own)) ? this.#ownBot(own) : undefined;
      },
    };
  }

  #ownBot(name: string): Bot | undefined {
    return this.#game.bots?.[name] && findBot(this.#game, name);
  }

  /** Whether a step ends its game, or has a number or a type of event that no step had before. */
  #isNew({ step, events, outcome }: Step): boolean {
    const types = this.#types.size;
    for (const { type } of events) this.#types.add(type);
    const isDeepest = step > this.#deepest;
    this.#deepest = Math.max(this.#deepest, step);
    return isDeepest || this.#types.size > types || outcome !== undefined;
  }
}
