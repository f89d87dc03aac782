/** How a game's rules are called. Both runners go through here, so they have one meaning. */
import type { Drawn } from '../contract/chance.js';
import type { Context, Game, GameEvent } from '../contract/game.js';
import { copy, freeze, type JsonObject } from '../json/json.js';
import { checkHandlerReturned, checkRuleReturned } from './check-return-values.js';
import { checkRange, type Dice } from './dice.js';

/** What one rule did, in order. It is filled in as the rule runs, so a rule that throws leaves its draws. */
export interface Trace {
  readonly drawn: Drawn[];
  readonly events: GameEvent[];
}

/** One of the functions in `evolve`. */
export type Handler = (state: unknown, event: unknown, setup: unknown) => unknown;

/** Gives the handler for a type of event, and throws if there is none. */
export interface Handlers {
  get(type: string): Handler;
}

/** The handlers in a game's `evolve`. */
export function handlersOf({ evolve }: { readonly evolve: object }): Handlers {
  return {
    get(type) {
      if (Object.hasOwn(evolve, type)) return (evolve as Record<string, Handler>)[type]!;
      throw new Error(`"evolve" has no handler for the event "${type}"`);
    },
  };
}

/** Calls `decide` and `advance` on `state`, which they change: an immer draft, or a state that nobody else holds. */
export class RuleCaller {
  state!: unknown;
  dice!: Pick<Dice, 'draw'>;
  /** Without one, nothing is logged. */
  trace: Trace | undefined;
  /** It serves every step. */
  readonly context: Omit<Context, 'setup'> & { seat: number | undefined; setup: unknown };
  readonly #game: Game;

  constructor(game: Game, handlers: Handlers = handlersOf(game)) {
    this.#game = game;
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
        const returned = handlers.get(type)(state, nested ? copy(event) : event, this.context.setup);
        if (returned !== undefined) checkHandlerReturned(returned, state, type);
        return state;
      },
      draw: (min, max, stream = 'main') => {
        checkRange(min, max);
        const value = this.dice.draw(min, max, stream);
        this.trace?.drawn.push({ min, max, stream, value });
        return value;
      },
    };
  }

  /** Runs the rule for a seat's decision, which must be legal, or with no seat the rule for an automatic step. */
  call(seat: number | undefined, decision?: unknown): void {
    const { state, context } = this;
    const game = this.#game;
    if (seat === undefined && !game.advance)
      throw new Error('"next" asks for an automatic step, but the game has no "advance"');
    context.seat = seat;
    const returned: unknown =
      seat === undefined
        ? game.advance!(state, context)
        : game.decide(state, decision!, context as typeof context & { seat: number });
    if (returned !== undefined) checkRuleReturned(returned, state, game.evolve);
  }
}
