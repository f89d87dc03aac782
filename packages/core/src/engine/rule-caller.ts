/** How a game's rules are called. Both runners go through here, so they have one meaning. */
import type { Drawn } from '../contract/chance.js';
import type { Asking, Choice, Next, WrittenChoice } from '../contract/choice.js';
import type { Context, Game, GameEvent } from '../contract/game.js';
import { copy, freeze, type JsonObject } from '../json/json.js';
import { ProblemError } from '../problem/problem-error.js';
import { checkHandlerReturned, checkRuleReturned, isGenerator } from './check-return-values.js';
import { type Move, nextOfChoice, readChoice } from './choices.js';
import { diceOf, type DrawSource, scripted } from './dice.js';
import { checkRange } from './generators.js';
import { Handlers } from './handlers.js';
import { answersOf, nextOf, type Question, type WaitingRule } from './question.js';

/** What one rule did, in order. It is filled in as the rule runs, so a rule that throws leaves its draws. */
export interface Trace {
  readonly drawn: Drawn[];
  readonly events: GameEvent[];
}

/** In pure steps a rule is run again for each answer, so the time of a rule grows with the square of its questions. */
const MOST_QUESTIONS = 1000;

const NO_MOVES: readonly Move[] = [];

const NO_YIELD = '"ask" and "askAll" need yield* in front, in a rule that is a generator: *decide(…) { yield* ask(…) }';

/** Calls `decide` and `advance` on `state`, which they change: an immer draft, or a state that nobody else holds. */
export class RuleCaller {
  state!: unknown;
  dice!: DrawSource;
  /** Without one, nothing is logged. */
  trace: Trace | undefined;
  /** Told of each event, which is only lent. It costs far less than a trace. */
  onEvent: ((event: GameEvent) => void) | undefined;
  /** It serves every step. */
  readonly context: Omit<Context, 'setup'> & { seat: number | undefined; setup: unknown };
  /** What the rule has asked and must wait for, if anything. The next move is then an answer. */
  next: Next | undefined;
  readonly handlers: Handlers;
  readonly #game: Game;
  #rule: Iterator<unknown> | undefined;
  /** The `askAll` that is open. A plain `ask` is only its `next`, which makes it a tenth quicker. */
  #sealed: Question | undefined;
  #afterSealed = false;
  #questions = 0;
  readonly #wait = new Wait();

  constructor(game: Game) {
    this.#game = game;
    const handlers = new Handlers(game);
    this.handlers = handlers;
    this.context = {
      seat: undefined,
      setup: undefined,
      emit: (emitted) => {
        // Events have many shapes, so this loop is much of their cost. It finds the type sooner than `event.type` would.
        const event = emitted as JsonObject;
        let type = '';
        let nested = false;
        for (const key in event) {
          if (key === 'type') type = event[key] as string;
          else if (typeof event[key] === 'object') nested = true;
        }
        const { state, trace } = this;
        trace?.events.push((nested ? freeze(copy(event)) : Object.freeze(Object.assign({}, event))) as GameEvent);
        this.onEvent?.(event as GameEvent);
        const returned = handlers.of(type)(state, nested ? copy(event) : event, this.context.setup);
        if (returned !== undefined) checkHandlerReturned(returned, state, type);
        return state as never;
      },
      draw: (min, max, stream = 'main') => {
        checkRange(min, max);
        const value = this.dice.draw(min, max, stream);
        this.trace?.drawn.push({ min, max, stream, value });
        return value;
      },
      ask: (choice) => this.#ask(nextOfChoice(choice as WrittenChoice)),
      askAll: (choices) => {
        if (!Array.isArray(choices)) throw new Error('"askAll" needs a list of choices');
        this.#sealed = {
          choices: choices.map(readChoice),
          sealed: true,
          afterSealed: this.#afterSealed,
          given: NO_MOVES,
        };
        return this.#ask(nextOf(this.#sealed));
      },
    };
  }

  /** What the rule waits for, if it does. */
  get question(): Question | undefined {
    const choices = [this.next as Choice];
    return this.next && (this.#sealed ?? { choices, sealed: false, afterSealed: this.#afterSealed, given: NO_MOVES });
  }

  /** Forgets any rule that waits. */
  reset(): void {
    this.next = undefined;
    this.#sealed = undefined;
    this.#rule = undefined;
    this.#afterSealed = false;
  }

  /** Runs a rule again, with its own draws and with nothing logged, to where it waited after these moves. */
  repeat(moves: WaitingRule['moves'], draws: readonly number[]): void {
    const { dice, trace } = this;
    this.dice = diceOf(scripted(draws));
    this.trace = undefined;
    const otherwise =
      'the rule went otherwise when it was run again to its question. Look for Math.random, the clock, or a variable in the module';
    for (const move of moves) {
      try {
        this.call(move?.seat, move?.decision);
      } catch (error) {
        if (!(error instanceof ProblemError) || error.cause.kind === 'brokeLaw') throw error;
        throw new Error(otherwise, { cause: error });
      }
      if (!this.next) throw new Error(otherwise);
    }
    this.dice = dice;
    this.trace = trace;
  }

  /** Takes a seat's decision, which must be legal, or with no seat an automatic step. */
  call(seat: number | undefined, decision?: unknown): void {
    if (this.#sealed !== undefined) return this.#answerSealed(this.#sealed, seat!, decision);
    if (this.next !== undefined) return this.#goOn(typeof decision === 'object' ? copy(decision) : decision);
    const { state, context } = this;
    const game = this.#game;
    if (seat === undefined && !game.advance)
      throw new Error('"next" asks for an automatic step, but the game has no "advance"');
    context.seat = seat;
    const returned: unknown =
      seat === undefined
        ? game.advance!(state, context)
        : game.decide(state, decision, context as typeof context & { seat: number });
    if (this.next !== undefined) throw new Error(NO_YIELD);
    if (returned === undefined) return;
    if (!isGenerator(returned)) return checkRuleReturned(returned, state, game.evolve);
    this.#rule = returned;
    this.#questions = 0;
    this.#goOn(undefined);
  }

  #ask(next: Next): Asking<never> {
    if (this.next !== undefined) throw new Error(NO_YIELD);
    this.next = next;
    return this.#wait.start() as Iterable<unknown> as Asking<never>;
  }

  #answerSealed(question: Question, seat: number, decision: unknown): void {
    this.#waitForAll({ ...question, given: [...question.given, { seat, decision }] });
  }

  /** Waits for the seats that have not answered. An `askAll` of nobody is answered at once. */
  #waitForAll(question: Question): void {
    if (question.given.length < question.choices.length) {
      this.#sealed = question;
      this.next = nextOf(question);
      return;
    }
    this.#sealed = undefined;
    this.#afterSealed ||= question.choices.length > 0;
    this.#goOn(answersOf(question));
  }

  /** Runs the rule to its next question, or to its end. */
  #goOn(answer: unknown): void {
    this.next = undefined;
    const { done, value } = this.#rule!.next(answer) as { done: boolean; value: unknown };
    const hasAsked = this.next !== undefined;
    if (done ? hasAsked : !hasAsked || value !== WAITS) throw new Error(NO_YIELD);
    if (done) {
      this.reset();
      return value === undefined ? undefined : checkRuleReturned(value, this.state, this.#game.evolve);
    }
    if (++this.#questions > MOST_QUESTIONS)
      throw new Error(`one rule asks more than ${MOST_QUESTIONS} times. End the rule, and let "next" go on`);
    if (this.#sealed !== undefined) this.#waitForAll(this.#sealed);
  }
}

const WAITS = Symbol('waits');

/** What `yield*` runs: it yields `WAITS`, and returns the answer. One serves every question, so that asking makes little garbage. */
class Wait {
  readonly #result: { done: boolean; value: unknown } = { done: true, value: undefined };

  start(): this {
    this.#result.done = true;
    this.#result.value = WAITS;
    return this;
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(answer: unknown): { done: boolean; value: unknown } {
    const result = this.#result;
    result.done = !result.done;
    if (result.done) result.value = answer;
    return result;
  }
}
