/**
 * The fast form of a step, for play in bulk. It makes no match, and keeps a waiting rule's generator. Before reporting a
 * fault that this runner has met, meet it in `takeStep` too: only that says what a step means.
 */

import type { Choice, Next } from '../contract/choice.js';
import type { Game } from '../contract/game.js';
import { copy, freeze, frozenCopy } from '../json/json.js';
import { askNext, faultOfChoice, type Move } from './choices.js';
import type { DrawSource } from './dice.js';
import type { Match } from './match.js';
import { NO_OPTIONAL_MOVES, type OptionalMove, optionalMovesAfter } from './optional-moves.js';
import type { WaitingRule } from './question.js';
import { RuleCaller } from './rule-caller.js';

/** Makes the moves of `playOut`. */
export interface Decider {
  /** Which of several choices that the game waits for is made in this step. */
  first(choices: readonly Choice[], step: number): Choice;
  /** A legal decision, or nothing to stop there. */
  decide(choice: Choice, step: number): unknown;
  /** A legal optional move, if one is made before the move that the game waits for. */
  outOfTurn?(next: Next, made: readonly OptionalMove[], step: number): Move | undefined;
}

/** Plays games of one set of rules, one after another. After a failed step, start it again. */
export class FastRunner {
  /** The steps taken, with the one under way. */
  step = 0;
  next!: Next;
  readonly #game: Game;
  /** Whether one state serves all through the game. Otherwise each rule gets a fresh copy, and all else reads frozen data. */
  readonly #inPlace: boolean;
  readonly #caller: RuleCaller;
  #seats = 0;
  /** The state in which the last rule ended. */
  #state: unknown;

  constructor(game: Game, caller: RuleCaller = new RuleCaller(game), inPlace: boolean = game.inPlace === true) {
    this.#game = game;
    this.#inPlace = inPlace;
    this.#caller = caller;
  }

  /** The state now. In place it is only lent. */
  get state(): unknown {
    if (!this.isInRule) return this.#state;
    return this.#inPlace ? this.#caller.state : frozenCopy(this.#caller.state);
  }

  /** Whether a rule waits for an answer. */
  get isInRule(): boolean {
    return this.#caller.next !== undefined;
  }

  /** Starts a game from a copy of this state. With `rule`, that rule began there, and is run to where it waits. */
  start(
    state: unknown,
    { setup, seats }: Pick<Match, 'setup' | 'seats'>,
    dice: DrawSource,
    rule?: Pick<WaitingRule, 'moves' | 'draws'> | null,
  ): void {
    const caller = this.#caller;
    caller.reset();
    caller.context.setup = setup;
    caller.dice = dice;
    caller.onEvent = undefined;
    this.#seats = seats.length;
    this.step = 0;
    this.#state = this.#inPlace ? copy(state) : frozenCopy(state);
    if (this.#inPlace) caller.state = this.#state;
    else if (rule) caller.state = copy(state);
    if (rule) caller.repeat(rule.moves, rule.draws);
    this.#askNext();
  }

  /** Tells of each event of the game that has just been started. The event is only lent. */
  listen(onEvent: RuleCaller['onEvent']): void {
    this.#caller.onEvent = onEvent;
  }

  /** Takes a seat's decision, which must be legal, or with no seat an automatic step. */
  takeStep(seat?: number, decision?: unknown): void {
    const caller = this.#caller;
    const copies = !this.#inPlace;
    if (copies && !this.isInRule) caller.state = copy(this.#state);
    caller.call(seat, typeof decision === 'object' ? frozenCopy(decision) : decision);
    if (copies && !this.isInRule) this.#state = freeze(caller.state);
    this.#askNext();
  }

  /** The loop of simulations and searches: it logs nothing, and throws. `heartbeat[0]` gets each step's number. */
  playOut(decider: Decider, to: number, heartbeat: Int32Array): void {
    let made = NO_OPTIONAL_MOVES;
    for (let { next } = this; next.kind !== 'over' && this.step < to; { next } = this) {
      heartbeat[0] = ++this.step;
      if (next.kind === 'auto') {
        this.takeStep();
        continue;
      }
      if (next.kind === 'together' || next.optional) {
        // A fault in a choice that nobody makes would go unnoticed.
        const fault = faultOfChoice(next, this.#seats);
        if (fault) throw new Error(fault);
        const move = next.optional && decider.outOfTurn?.(next, made, this.step);
        if (move) {
          made = optionalMovesAfter(made, next, move, this.step);
          this.takeStep(move.seat, move.decision);
          continue;
        }
      }
      if (made !== NO_OPTIONAL_MOVES && !this.isInRule) made = NO_OPTIONAL_MOVES;
      const choice = next.kind === 'choice' ? next : decider.first(next.choices, this.step);
      const decision = decider.decide(choice, this.step);
      if (decision === undefined) return;
      this.takeStep(choice.seat, decision);
    }
  }

  #askNext(): void {
    const { next, context } = this.#caller;
    if (!next) this.next = askNext(this.#game, this.#state, context.setup);
    else this.next = this.#inPlace ? next : copy<Next>(next);
  }
}
