/**
 * The in-place runner with nothing logged, for simulations and searches. It is the tuned part of the engine:
 * one context serves every step, an event is copied only if it has something nested in it, and a failure is thrown.
 */
import type { Next } from '../contract/choice.js';
import type { Context, DecisionOf, Game, GameTypes, SetupOf, StateOf } from '../contract/game.js';
import { copy, isJsonObject, type JsonObject } from '../json/json.js';
import { checkHandlerReturned, checkRuleReturned } from './check-return-values.js';
import { checkRange, type Dice } from './dice.js';
import { askNext, type Handler, handlerFor, handlersOf, NO_ADVANCE } from './rules.js';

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

/** The size of the cache of handlers, which goes by a type's length and first letter. A map alone cost a tenth more. */
const SLOTS = 512;

/** Plays games of one set of rules, one after another. Get it from `sprintOf`. */
export class Sprint<T extends GameTypes> {
  #state!: StateOf<T>;
  #dice!: Pick<Dice, 'draw'>;
  readonly #game: Game<T>;
  readonly #handlers: ReadonlyMap<string, Handler>;
  readonly #context: Omit<Context<T>, 'setup'> & { seat: number; setup: SetupOf<T> };

  constructor(game: Game<T>) {
    const types = Array<string>(SLOTS).fill('\0');
    const cached = Array<Handler>(SLOTS).fill(() => {});
    this.#game = game;
    this.#handlers = handlersOf(game);
    this.#context = {
      seat: 0,
      setup: undefined as SetupOf<T>,
      emit: (emitted) => {
        // Events have many shapes, so this loop is much of their cost. It finds the type sooner than `event.type` would.
        const event = emitted as JsonObject;
        let type = '';
        let nested = false;
        for (const key in event) {
          if (key === 'type') type = event[key] as string;
          else if (typeof event[key] === 'object') nested = true;
        }
        const slot = (type.length * 32 + type.charCodeAt(0)) & (SLOTS - 1);
        if (types[slot] !== type) [cached[slot], types[slot]] = [handlerFor(this.#handlers, type), type];
        const state = this.#state;
        const returned = cached[slot]!(state, nested ? copy(event) : event, this.#context.setup);
        if (returned !== undefined) checkHandlerReturned(returned, state, type);
        return state;
      },
      draw: (min, max, stream = 'main') => {
        checkRange(min, max);
        return this.#dice.draw(min, max, stream);
      },
    };
  }

  /** Turns to this game. The state is changed, so nobody else may hold it. */
  turnTo(state: StateOf<T>, setup: SetupOf<T>, dice: Pick<Dice, 'draw'>): void {
    this.#state = state;
    this.#context.setup = setup;
    this.#dice = dice;
  }

  next(): Next<T['decision']> {
    return askNext(this.#game, this.#state, this.#context.setup);
  }

  advance(): void {
    if (!this.#game.advance) throw new Error(NO_ADVANCE);
    const returned: unknown = this.#game.advance(this.#state, this.#context);
    if (returned !== undefined) checkRuleReturned(returned, this.#state, this.#handlers);
  }

  /** The decision must be one that `next` listed. */
  decide(seat: number, decision: DecisionOf<T>): void {
    this.#context.seat = seat;
    const own = typeof decision === 'object' ? copy<DecisionOf<T>>(decision) : decision;
    const returned: unknown = this.#game.decide(this.#state, own, this.#context);
    if (returned !== undefined) checkRuleReturned(returned, this.#state, this.#handlers);
  }
}

const sprints = new WeakMap<object, unknown>();

/**
 * The one sprint of these rules. While they only ever meet one `emit` and one `draw`, V8 makes them 8 % quicker.
 * A bot may use it too, so call `turnTo` again after asking one.
 */
export function sprintOf<T extends GameTypes>(game: Game<T>): Sprint<T> {
  if (!sprints.has(game)) sprints.set(game, new Sprint(game));
  return sprints.get(game) as Sprint<T>;
}
