/**
 * The in-place runner with nothing logged, for simulations and searches. It is the tuned part of the engine:
 * one context serves every step, an event is copied only if it has something nested in it, and a failure is thrown.
 */
import { checkRange, type Dice } from './chance.js';
import type { Context, DecisionOf, Game, GameTypes, Next, SetupOf, StateOf } from './game.js';
import { copy, isJsonObject, type JsonObject } from './json.js';
import { askNext, handlerFor, handlersOf, NO_ADVANCE, refuseAsync } from './rules.js';

/** The event, or a copy if it has something nested in it. Most of an event's cost is this loop. */
function unshared(event: JsonObject): JsonObject {
  for (const key in event) if (typeof event[key] === 'object') return copy(event);
  return event;
}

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
  readonly #context: Context<T> & { seat: number };

  constructor(game: Game<T>, setup: SetupOf<T>) {
    // The types met so far, mostly the common ones first. A short list of them is quicker to search than a map.
    const types: string[] = [];
    const handlers: ReturnType<typeof handlerFor>[] = [];
    const learn = (type: string): void => {
      handlers.push(handlerFor(handlersOf(game), type));
      types.push(type);
    };
    this.#game = game;
    this.#context = {
      seat: 0,
      setup,
      emit: (emitted) => {
        const event = emitted as { readonly type: string };
        const { type } = event;
        let index = 0;
        while (index < types.length && types[index] !== type) index++;
        if (index === types.length) learn(type);
        handlers[index]!(this.state, unshared(event), setup);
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
    refuseAsync(this.#game.advance(this.state, this.#context));
  }

  /** The decision must be one that `next` listed. */
  decide(seat: number, decision: DecisionOf<T>): void {
    this.#context.seat = seat;
    const own = typeof decision === 'object' ? copy<DecisionOf<T>>(decision) : decision;
    refuseAsync(this.#game.decide(this.state, own, this.#context));
  }
}
