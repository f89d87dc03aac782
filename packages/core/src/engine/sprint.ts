/**
 * The in-place runner with nothing logged, for simulations and searches. It is the tuned part of the engine:
 * one context serves every step, an event is copied only if it has something nested in it, and a failure is thrown.
 */
import { checkRange, type Dice } from './chance.js';
import type { Context, DecisionOf, Game, GameTypes, Next, SetupOf, StateOf } from './game.js';
import { copy, isJsonObject, type JsonObject } from './json.js';
import { checkHandlerReturned, checkRuleReturned } from './returned.js';
import { askNext, handlerFor, handlersOf, NO_ADVANCE } from './rules.js';

/** A function that copies this one value faster than `copy`, which must look at every field. */
export function copierOf<Value>(value: Value): () => Value {
  if (!Array.isArray(value) && !isJsonObject(value)) return () => value;
  const template = copy<JsonObject>(value as JsonObject);
  const nested = Object.keys(template).filter((key) => typeof template[key] === 'object' && template[key] !== null);
  const copiers = nested.map((key) => copierOf(template[key]));
  if (Array.isArray(template)) {
    const indexes = nested.map(Number);
    return () => {
      const items = template.slice();
      for (let at = 0; at < indexes.length; at++) items[indexes[at]!] = copiers[at]!();
      return items as Value;
    };
  }
  return () => {
    const fields = { ...template };
    for (let at = 0; at < nested.length; at++) fields[nested[at]!] = copiers[at]!();
    return fields as Value;
  };
}

/** Plays games of one setup, one after another. */
export class Sprint<T extends GameTypes> {
  /** Set these two to start a game. The state is changed, so nobody else may hold it. */
  state!: StateOf<T>;
  dice!: Pick<Dice, 'draw'>;
  readonly #game: Game<T>;
  readonly #handlers: ReadonlyMap<string, unknown>;
  readonly #context: Context<T> & { seat: number };

  constructor(game: Game<T>, setup: SetupOf<T>) {
    const handlers = (this.#handlers = handlersOf(game));
    this.#game = game;
    this.#context = {
      seat: 0,
      setup,
      emit: (emitted) => {
        // Events have many shapes, so this loop is most of their cost. It finds the type sooner than `event.type` would.
        const event = emitted as JsonObject;
        let type = '';
        let nested = false;
        for (const key in event) {
          if (key === 'type') type = event[key] as string;
          else if (typeof event[key] === 'object') nested = true;
        }
        const { state } = this;
        checkHandlerReturned(handlerFor(handlers, type)(state, nested ? copy(event) : event, setup), state, type);
        return state;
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
    checkRuleReturned(this.#game.advance(this.state, this.#context), this.state, this.#handlers);
  }

  /** The decision must be one that `next` listed. */
  decide(seat: number, decision: DecisionOf<T>): void {
    this.#context.seat = seat;
    const own = typeof decision === 'object' ? copy<DecisionOf<T>>(decision) : decision;
    checkRuleReturned(this.#game.decide(this.state, own, this.#context), this.state, this.#handlers);
  }
}
