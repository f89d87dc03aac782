/**
 * The fast form of a step, for play in bulk. It makes no match, and keeps a waiting rule's generator. Before reporting a
 * fault that this runner has met, meet it in pure steps too: only they say what a step means.
 */
import { left, right } from 'fp-ts/lib/Either.js';
import type { Choice, Next } from '../contract/choice.js';
import type { Game, Seat } from '../contract/game.js';
import { copy, freeze } from '../json/json.js';
import { problemAt } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { acceptMove, askNext, faultOfChoice, type Move } from './choices.js';
import { type Dice, diceOf } from './dice.js';
import { immer } from './immer.js';
import { CHANCE, type Match } from './match.js';
import type { WaitingRule } from './question.js';
import { RuleCaller, type Trace } from './rule-caller.js';
import { logStep, type Position, type Runner, type Step } from './runner.js';

/** Makes the moves of `playOut`. */
export interface Decider {
  /** Which of several choices that the game waits for is made in this step. */
  first(choices: readonly Choice[], step: number): Choice;
  /** A legal decision, or nothing to stop there. */
  decide(choice: Choice, step: number): unknown;
}

/** How a rule gets the state that it changes, and how that becomes the state that everybody else reads. */
interface Mode {
  open(state: unknown): unknown;
  close(draft: unknown): unknown;
  /** A part of a draft, for readers outside the rule. */
  show<Value>(part: Value): Value;
}

const frozenCopy = <Value>(value: Value): Value => freeze(copy<Value>(value));
const itself = <Value>(value: Value): Value => value;

const MODES = {
  /** Each rule changes a fresh copy, and all else reads frozen data, as in a pure step. */
  copies: { open: copy, close: freeze, show: frozenCopy },
  /** One state is changed all through the game. Only for a game that says `inPlace`. */
  inPlace: { open: itself, close: itself, show: itself },
  /** As slow as pure steps, and fails exactly where they do. */
  drafts: {
    open: (state) => immer.createDraft(state as object),
    close: (draft) => freeze(immer.finishDraft(draft as object)),
    show: frozenCopy,
  },
} satisfies Record<string, Mode>;

/** Plays games of one set of rules, one after another. After a failed step, start it again. */
export class FastRunner implements Runner {
  /** The steps taken. `playOut` also counts the one under way. */
  step = 0;
  next!: Next;
  readonly #game: Game;
  readonly #mode: Mode;
  readonly #caller: RuleCaller;
  #seats: readonly Seat[] = [];
  /** The state in which the last rule ended. */
  #state: unknown;

  constructor(game: Game, mode: keyof typeof MODES = game.inPlace ? 'inPlace' : 'copies') {
    this.#game = game;
    this.#mode = MODES[mode];
    this.#caller = new RuleCaller(game);
  }

  /** The state now. In place it is only lent. */
  get state(): unknown {
    return this.isInRule ? this.#mode.show(this.#caller.state) : this.#state;
  }

  get position(): Position {
    const { state, step, next } = this;
    return { setup: this.#caller.context.setup, seats: this.#seats, state, step, next };
  }

  /** Whether a rule waits for an answer. */
  get isInRule(): boolean {
    return this.#caller.next !== undefined;
  }

  /** Starts from this match, which must not be in a rule. */
  from(match: Match, dice: Pick<Dice, 'draw'> = diceOf(match[CHANCE])): this {
    this.start(match.state, match, dice);
    this.step = match.step;
    return this;
  }

  /** Starts a game from a copy of this state. With `rule`, that rule began there, and is run to where it waits. */
  start(
    state: unknown,
    { setup, seats }: Pick<Position, 'setup' | 'seats'>,
    dice: Pick<Dice, 'draw'>,
    rule?: Pick<WaitingRule, 'moves' | 'draws'>,
  ): void {
    const caller = this.#caller;
    caller.reset();
    caller.context.setup = setup;
    caller.dice = dice;
    caller.trace = caller.onEvent = undefined;
    this.#seats = seats;
    this.step = 0;
    this.#state = this.#mode === MODES.inPlace ? copy(state) : frozenCopy(state);
    if (rule) {
      caller.state = this.#mode.open(this.#state);
      caller.repeat(rule.moves, rule.draws);
    }
    this.#askNext();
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
      return right(logStep(move, trace, this));
    } catch (error) {
      return left(problemAt(this.step + 1, error));
    }
  }

  /** The loop of simulations and searches: it logs nothing, and throws. `heartbeat[0]` gets each step's number. */
  playOut(decider: Decider, maxSteps: number, heartbeat: Int32Array): void {
    for (let { next } = this; next.kind !== 'over' && this.step < maxSteps; { next } = this) {
      heartbeat[0] = ++this.step;
      if (next.kind === 'auto') {
        this.#takeStep(undefined, undefined);
        continue;
      }
      // A fault in a choice that nobody makes would go unnoticed.
      const fault = (next.kind === 'together' || next.optional) && faultOfChoice(next, this.#seats.length);
      if (fault) throw new Error(fault);
      const choice = next.kind === 'choice' ? next : decider.first(next.choices, this.step);
      const decision = decider.decide(choice, this.step);
      if (decision === undefined) return;
      this.#takeStep(choice.seat, typeof decision === 'object' ? frozenCopy(decision) : decision);
    }
  }

  #takeStep(seat: number | undefined, decision: unknown): void {
    const caller = this.#caller;
    if (!this.isInRule) caller.state = this.#mode.open(this.#state);
    caller.call(seat, decision);
    if (!this.isInRule) this.#state = this.#mode.close(caller.state);
    this.#askNext();
  }

  #askNext(): void {
    const { next: asked, context } = this.#caller;
    const next = asked ? this.#mode.show(asked) : askNext(this.#game, this.#state, context.setup);
    this.next = this.#mode === MODES.inPlace ? next : freeze(next);
  }
}
