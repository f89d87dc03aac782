/** What each run of `check` tries besides the laws of a step: which bots it asks, which steps it shows, where it saves. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Bot, Game, GameEvent, Seat } from '../../contract/game.js';
import { quickDraw } from '../../engine/bot-dice.js';
import type { Match } from '../../engine/match.js';
import { brokenLaw, LAWS } from '../../laws/laws.js';
import { formatProblem } from '../../problem/format-problem.js';
import { unwrap } from '../../problem/problem-error.js';
import type { Problem } from '../../problem/problem.js';
import { findBot, type Seating, usualBot } from '../../session/bots.js';
import type { RunPlan } from './one-run.js';
import { pick } from './players.js';

/** One step in so many is shown, besides those that are shown for a reason. */
const SHOWN_ONE_IN = 101;

/** Plans the runs of one check, in their order. */
export class RunPlanner {
  readonly #game: Game;
  readonly #maxSteps: number;
  readonly #asked: ReadonlyMap<number, Bot>;
  /** The game's bots that some seat has named. Such a bot may be written for that seat alone. */
  readonly #seated = new Set<string>();
  readonly #typesShown = new Set<string>();
  #deepestShown = -1;
  #steps = 0;

  /** It throws if a bot that is `asked` for does not exist. */
  constructor(game: Game, maxSteps: number, asked: Seating = {}) {
    this.#game = game;
    this.#maxSteps = maxSteps;
    this.#asked = new Map(Object.entries(asked).map(([seat, bot]) => [Number(seat), unwrap(findBot(game, bot))]));
  }

  /** Notes who sits at this table. Gives the problem with a seat that names a bot which cannot play. */
  noteSeats(seats: readonly Seat[]): Problem | undefined {
    for (const [index, seat] of seats.entries()) {
      const name = usualBot(this.#game, seat);
      const bot = this.#seated.has(name) ? undefined : findBot(this.#game, name);
      if (bot && isLeft(bot)) return brokenLaw(LAWS.legalBots, 0, `for seat ${index}, ${formatProblem(bot.left)}`);
      this.#seated.add(name);
    }
    return undefined;
  }

  plan(seed: string, index: number): RunPlan {
    const draw = quickDraw(`${seed}/plan`);
    const saved = draw(0, 1_000_000);
    const maxSteps = index === 0 ? this.#maxSteps : Math.ceil(this.#maxSteps / pick([1, 4, 4, 10, 10], draw));
    const names = Object.keys(this.#game.bots ?? {});
    const own = index % 8 === 3 ? names[(index >> 3) % names.length] : undefined;
    const asking = index % 2 === 0 && this.#asked.size > 0;
    return {
      seed,
      maxSteps,
      level: 'compare',
      shows: (match, events) => this.#shows(match, events, maxSteps),
      botOf: (seats, seat) => {
        const usual = usualBot(this.#game, seats[seat]);
        if (asking) return this.#asked.get(seat) ?? this.#game.bots?.[usual];
        return own !== undefined && (own === usual || !this.#seated.has(own)) ? this.#game.bots![own] : undefined;
      },
      saveAt: (steps) => (index % 3 === 0 ? [saved % (steps + 1)] : []),
    };
  }

  /**
   * Drawing a game for every seat costs more than all the other laws together. So a step is shown if it ends its run,
   * has a number or a type of event that no step had before, or is one of a sample.
   */
  #shows({ step, next }: Match, events: readonly GameEvent[], maxSteps: number): boolean {
    const types = this.#typesShown.size;
    for (const { type } of events) this.#typesShown.add(type);
    const isNew = step > this.#deepestShown || this.#typesShown.size > types;
    this.#deepestShown = Math.max(this.#deepestShown, step);
    return isNew || next.kind === 'over' || step === maxSteps || ++this.#steps % SHOWN_ONE_IN === 0;
  }
}
