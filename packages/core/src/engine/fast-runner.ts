/**
 * The fast form of a step: it changes one copy of the state in place. Nothing is frozen here, so a faulty game may go
 * otherwise than in pure steps. Before reporting a fault that this runner has met, meet it in pure steps too.
 */
import { left, right } from 'fp-ts/lib/Either.js';
import type { Choice, Next } from '../contract/choice.js';
import type { Game, Seat } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { problemAt } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { acceptMove, askNext, choiceOf, faultOfChoice, type Move } from './choices.js';
import { type Dice, diceOf } from './dice.js';
import { CHANCE, type Match } from './match.js';
import type { WaitingRule } from './question.js';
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

  /** Starts from a copy of this match, which must not be in a rule. */
  from(match: Match, dice: Pick<Dice, 'draw'> = diceOf(match[CHANCE])): this {
    this.start(copy(match.state), match, dice);
    this.step = match.step;
    return this;
  }

  /** Starts a game from this very state, so nobody else may hold it. With `rule`, that rule began there, and is run to where it waits. */
  start(
    state: unknown,
    { setup, seats }: Pick<Position, 'setup' | 'seats'>,
    dice: Pick<Dice, 'draw'>,
    rule?: Pick<WaitingRule, 'moves' | 'draws'>,
  ): void {
    const caller = this.#caller;
    caller.reset();
    caller.state = state;
    caller.context.setup = setup;
    caller.dice = dice;
    caller.trace = caller.onEvent = undefined;
    this.#seats = seats;
    this.step = 0;
    if (rule) caller.repeat(rule.moves, rule.draws);
    this.next = caller.next ?? askNext(this.#game, state, setup);
  }

  /** Tells of each event of the game that has just been started. The event is only lent. */
  listen(onEvent: RuleCaller['onEvent']): void {
    this.#caller.onEvent = onEvent;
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

  /**
   * The tuned loop, for simulations and searches: it logs nothing, and throws. `heartbeat[0]` gets each step's number.
   * Where several seats are asked, they go by the order of the list, except that the seat `first` does go first.
   */
  playOut(decide: Decider, maxSteps: number, heartbeat: Int32Array, first?: number): void {
    for (let { next } = this; next.kind !== 'over' && this.step < maxSteps; { next } = this) {
      heartbeat[0] = ++this.step;
      if (next.kind === 'auto') this.#takeStep(undefined, undefined);
      else {
        const choice = next.kind === 'choice' && next.optional === undefined ? next : this.#checkedChoice(first);
        const decision = decide(choice, this.step, this.#caller.state);
        if (decision === undefined) return;
        this.#takeStep(choice.seat, typeof decision === 'object' ? freeze(copy(decision)) : decision);
      }
    }
  }

  /** Whether a rule waits for an answer. */
  get isInRule(): boolean {
    return this.#caller.next !== undefined;
  }

  /** A fault in a choice that nobody makes would go unnoticed. */
  #checkedChoice(first: number | undefined): Choice {
    const fault = faultOfChoice(this.next, this.#seats.length);
    if (fault) throw new Error(fault);
    return choiceOf(this.next, first)!;
  }

  #takeStep(seat: number | undefined, decision: unknown): void {
    const caller = this.#caller;
    caller.call(seat, decision);
    // A rule that waits holds on to its state, so that is not separated until the rule ends.
    if (caller.next !== undefined) this.next = caller.next;
    else if (this.#guard?.due) caller.state = this.#separated();
    else this.next = askNext(this.#game, caller.state, caller.context.setup);
  }

  #separated(): unknown {
    const { state, context } = this.#caller;
    return this.#guard!.separate(state, (own) => (this.next = askNext(this.#game, own, context.setup)));
  }
}
