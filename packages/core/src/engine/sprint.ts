/**
 * The in-place runner with nothing logged, for simulations and searches. It is the tuned part of the engine:
 * one context serves every step, an event is copied only if it has something nested in it, and a failure is thrown.
 */
import { checkRange, type Dice } from './chance.js';
import type { Context, DecisionOf, Game, GameTypes, Next, SetupOf, StateOf } from './game.js';
import { copy } from './json.js';
import { askNext, handlerFor, handlersOf, isFlat, NO_ADVANCE } from './rules.js';

export class Sprint<T extends GameTypes> {
  /** Set these two to start a game. The state is changed, so nobody else may hold it. */
  state!: StateOf<T>;
  dice!: Pick<Dice, 'draw'>;
  readonly #game: Game<T>;
  readonly #context: Context<T> & { seat: number };

  constructor(game: Game<T>, setup: SetupOf<T>) {
    const handlers = handlersOf(game);
    this.#game = game;
    this.#context = {
      seat: 0,
      setup,
      emit: (emitted) => {
        const event = emitted as { readonly type: string };
        handlerFor(handlers, event.type)(this.state, isFlat(event) ? event : copy(event), setup);
        return this.state;
      },
      draw: (min, max, stream = 'main') => {
        checkRange(min, max);
        return this.dice.draw(min, max, stream);
      },
    };
  }

  next(): Next<T['decision']> {
    return askNext(this.#game, this.state, this.#context.setup);
  }

  advance(): void {
    if (!this.#game.advance) throw new Error(NO_ADVANCE);
    this.#game.advance(this.state, this.#context);
  }

  /** The decision must be one that `next` listed. */
  decide(seat: number, decision: DecisionOf<T>): void {
    this.#context.seat = seat;
    this.#game.decide(
      this.state,
      typeof decision === 'object' ? copy<DecisionOf<T>>(decision) : decision,
      this.#context,
    );
  }
}
