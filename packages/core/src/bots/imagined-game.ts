/** An imagined game, on the fast runner. */
import type { Draw } from '../contract/chance.js';
import type { Choice, Next } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import type { ImaginedGame } from '../contract/imagined-game.js';
import { choicesOf, findDecision, hasOption, illegalIn, type Move } from '../engine/choices.js';
import type { FastRunner } from '../engine/fast-runner.js';
import { fewDecisions } from '../engine/list-moves.js';
import type { Match } from '../engine/match.js';
import { findAllowed, isNoneAllowed, sampleAllowed, type Veto, vetoOf } from '../engine/why-not.js';
import { formatProblem, quote } from '../problem/format-problem.js';

/** Bots in an imagined game get none of their own, or the imagining would never end. */
const imagineNothing = (): undefined => undefined;

/** Plays on in a runner that has been started. `onJudged` is called when the game ends or is evaluated. */
export class RunningGame implements ImaginedGame {
  readonly seats: number;
  readonly #game: Game;
  readonly #setup: unknown;
  readonly #runner: FastRunner;
  readonly #draw: Draw;
  readonly #onJudged: () => void;

  constructor(
    game: Game,
    { setup, seats }: Pick<Match, 'setup' | 'seats'>,
    runner: FastRunner,
    draw: Draw,
    onJudged: () => void,
  ) {
    this.seats = seats.length;
    this.#game = game;
    this.#setup = setup;
    this.#runner = runner;
    this.#draw = draw;
    this.#onJudged = onJudged;
  }

  get state(): unknown {
    return this.#runner.state;
  }

  get next(): Next {
    return this.#runner.next;
  }

  get steps(): number {
    return this.#runner.step;
  }

  play(move?: Move): void {
    const runner = this.#runner;
    if (!move && runner.next.kind !== 'auto') throw new Error('the imagined game has no automatic step to take');
    runner.takeStep(move?.seat, move && this.#accept(move));
    runner.step++;
    if (runner.next.kind === 'over') this.#onJudged();
  }

  decisions(seat: number): readonly unknown[] {
    const choice = this.#choiceOf(seat);
    return choice ? fewDecisions(choice, this.#vetoOf(choice)) : [];
  }

  sample(seat: number): unknown {
    const choice = this.#choiceOf(seat);
    return choice && findAllowed(choice, this.#draw, this.#vetoOf(choice));
  }

  askBot(seat: number): unknown {
    const { bots, view } = this.#game;
    const choice = this.#choiceOf(seat);
    if (!choice || !bots?.default) return this.sample(seat);
    const setup = this.#setup;
    const draw = this.#draw;
    const { legal, forms, prompt, topic } = choice;
    const sample = (): unknown => sampleAllowed(choice, draw, this.#vetoOf(choice));
    const context = { seat, setup, draw, forms, prompt, topic, sample, imagine: imagineNothing };
    const bot = bots.default;
    const given = [view ? view(this.state, seat, setup) : this.state, [...legal], context] as const;
    try {
      const decision = typeof bot === 'function' ? bot(...given) : bot.decide(...given);
      if (!(decision instanceof Promise)) return decision;
      decision.catch(() => {});
      throw new Error('the "default" bot returns a promise, so it cannot play in an imagined game');
    } catch (error) {
      if (isNoneAllowed(error)) return undefined;
      throw error;
    }
  }

  evaluate(seat: number): number | undefined {
    const { evaluate } = this.#game;
    if (!evaluate) return undefined;
    const value = evaluate(this.state, seat, this.#setup);
    if (!Number.isFinite(value))
      throw new Error(
        `"evaluate" must return a finite number, not ${typeof value === 'number' ? value : quote(value)}`,
      );
    this.#onJudged();
    return value;
  }

  #choiceOf(seat: number): Choice | undefined {
    return choicesOf(this.next, seat).find(hasOption);
  }

  #vetoOf(choice: Choice): Veto | undefined {
    const game = this.#game;
    return game.whyNot && choice.forms && vetoOf(game, { state: this.state, setup: this.#setup, step: 0 }, choice);
  }

  #accept({ seat, decision }: Move): unknown {
    const choices = choicesOf(this.next, seat ?? null);
    let cause: string | undefined;
    for (const choice of choices) {
      const found = findDecision(choice, decision);
      if (found === undefined) continue;
      cause = this.#vetoOf(choice)?.(found);
      if (cause === undefined) return found;
    }
    throw new Error(`in an imagined game, for seat ${seat}: ${cause ?? formatProblem(illegalIn(choices, decision))}`);
  }
}
