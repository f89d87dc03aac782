/**
 * The fast form of a step: it changes one copy of the state in place. Nothing is frozen here, so a faulty game may go
 * otherwise than on immer. Before reporting a fault that this runner has met, meet it on immer too.
 */
import { left, right } from 'fp-ts/lib/Either.js';
import type { Choice, Next } from '../contract/choice.js';
import type { Game, Seat } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { problemAt } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { acceptMove, askNext, type Move } from './choices.js';
import { type Dice, diceOf } from './dice.js';
import { CHANCE, type Match } from './match.js';
import { handlersOf, RuleCaller, type Trace } from './rule-caller.js';
import { logStep, type Position, type Runner, type Step } from './runner.js';
import { SharingGuard } from './sharing-guard.js';

/** Gives a legal decision for the choice of this step, or nothing to stop there. The state is only lent. */
export type Decider = (choice: Choice, step: number, state: unknown) => unknown;

const guards = new WeakMap<object, SharingGuard>();
const idle = new WeakMap<object, unknown>();

/** Plays games of one set of rules, one after another. After a failed step, start it again. */
export class FastRunner implements Runner {
  /** The steps taken. `playOut` also counts the one under way. */
  step = 0;
  next!: Next;
  readonly #game: Game;
  readonly #guard: SharingGuard | undefined;
  readonly #caller: RuleCaller;
  #seats: readonly Seat[] = [];

  /** Without the guard, an object that a handler shares always shows: that is how `check` finds it. */
  constructor(game: Game, { guarded }: { readonly guarded: boolean } = { guarded: true }) {
    if (guarded && !guards.has(game.evolve)) guards.set(game.evolve, new SharingGuard(handlersOf(game)));
    this.#game = game;
    this.#guard = guarded ? guards.get(game.evolve) : undefined;
    this.#caller = new RuleCaller(game, this.#guard);
  }

  /** Lends the same runner each time. While the rules only ever meet one `emit` and one `draw`, V8 makes them 8 % quicker. */
  static borrow<Result>(game: Game, work: (runner: FastRunner) => Result): Result {
    const runner = (idle.get(game) as FastRunner | undefined) ?? new FastRunner(game);
    idle.delete(game);
    const result = work(runner);
    idle.set(game, runner);
    return result;
  }

  get position(): Position {
    const { state, context } = this.#caller;
    return { setup: context.setup, seats: this.#seats, state, step: this.step, next: this.next };
  }

  /** Goes on from a copy of this match. */
  from(match: Match, dice: Pick<Dice, 'draw'> = diceOf(match[CHANCE])): this {
    this.start(copy(match.state), match.setup, dice);
    [this.#seats, this.step] = [match.seats, match.step];
    return this;
  }

  /** Starts a game from this very state, so nobody else may hold it. */
  start(state: unknown, setup: unknown, dice: Pick<Dice, 'draw'>): void {
    this.#caller.state = state;
    this.#caller.context.setup = setup;
    this.#caller.dice = dice;
    this.#caller.trace = undefined;
    this.step = 0;
    this.next = askNext(this.#game, state, setup);
  }

  /** One step, with its line of the event log. */
  take(asked?: Move): OrProblem<Step> {
    try {
      const move = acceptMove(this, asked);
      const trace: Trace = (this.#caller.trace = { drawn: [], events: [] });
      this.#takeStep(move?.seat, move?.decision);
      this.step++;
      return right(logStep(move, trace, this.position));
    } catch (error) {
      return left(problemAt(this.step + 1, error));
    }
  }

  /** The tuned loop, for simulations and searches: it logs nothing, and throws. `heartbeat[0]` gets each step's number. */
  playOut(decide: Decider, maxSteps: number, heartbeat: Int32Array): void {
    for (let { next } = this; next.kind !== 'over' && this.step < maxSteps; { next } = this) {
      heartbeat[0] = ++this.step;
      if (next.kind === 'auto') this.#takeStep(undefined, undefined);
      else {
        const decision = decide(next, this.step, this.#caller.state);
        if (decision === undefined) return;
        this.#takeStep(next.seat, typeof decision === 'object' ? freeze(copy(decision)) : decision);
      }
    }
  }

  #takeStep(seat: number | undefined, decision: unknown): void {
    const caller = this.#caller;
    caller.call(seat, decision);
    if (this.#guard?.due) caller.state = this.#separated();
    else this.next = askNext(this.#game, caller.state, caller.context.setup);
  }

  #separated(): unknown {
    const { state, context } = this.#caller;
    return this.#guard!.separate(state, (own) => (this.next = askNext(this.#game, own, context.setup)));
  }
}
