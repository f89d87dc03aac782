import type { StandardSchemaV1 } from '@standard-schema/spec';
import type FastCheck from 'fast-check';
import type { DeepReadonly } from '../json/json.js';
import type { Draw, Drawn } from './chance.js';
import type { Asks, Choice, WrittenNext } from './choice.js';
import type { ImaginedGame } from './imagined-game.js';
import type { Keys } from './key-bindings.js';
import type { BuildElement, PictureChild } from './picture.js';

/** The types of one game. All of them are plain JSON. */
export interface GameTypes {
  setup: unknown;
  state: unknown;
  decision: unknown;
  event: {
    /** Names its handler in `evolve`. */
    type: string;
  };
  /** All that rules `ask` for. Moves, bots and `label` then have these types too. */
  answer?: unknown;
  /** What a seat may know. Default: the state. */
  view?: unknown;
  /** What a seat is told of an event. Default: the event. */
  told?: { type: string };
  /** What the setup's schema accepts. Default: any of the setup's fields. */
  input?: unknown;
  /** Say `true` here too, and the compiler knows that bots, `describe`, `render` and `picture` get no setup. */
  secretSetup?: boolean;
}

/** An event of any game. */
export type GameEvent = {
  /** Names its handler in `evolve`. */
  readonly type: string;
};

/** A parsed setup, which nobody may change. */
export type SetupOf<T extends GameTypes> = DeepReadonly<T['setup']>;
/** A state, as everything but `evolve` gets it. */
export type StateOf<T extends GameTypes> = DeepReadonly<T['state']>;
/** What a seat may decide: a decision for `next`, or an answer to a rule. */
export type DecidedOf<T extends GameTypes> = T extends { answer: infer Answer }
  ? T['decision'] | Answer
  : T['decision'];
/** Adds nothing to a union. With it the compiler's errors give the union's name, in place of all its members. */
type KeepsName<T> = T extends unknown ? never : never;
/** The decision of a move. */
export type DecisionOf<T extends GameTypes> = DeepReadonly<DecidedOf<T>> | KeepsName<T>;
/** What a rule may `emit`. */
export type Emitted<T extends GameTypes> = DeepReadonly<T['event']> | KeepsName<T>;
/** An event that has been emitted. */
export type EventOf<T extends GameTypes> = DeepReadonly<T['event']> & GameEvent;
/** What a seat may know. In a game with no `view`, the state. */
export type ViewOf<T extends GameTypes> = T extends { view: infer V } ? DeepReadonly<V> : StateOf<T>;
/** An event as a seat is told it: as it is, or masked by `redact`. */
export type ToldOf<T extends GameTypes> = (T extends { told: infer Told }
  ? DeepReadonly<Told | T['event']>
  : EventOf<T>) &
  GameEvent;
/** A setup as it is given, before its schema has parsed it. */
export type InputOf<T extends GameTypes> = T extends { input: infer Input }
  ? DeepReadonly<Input>
  : unknown extends T['setup']
    ? unknown
    : Partial<SetupOf<T>>;
/** The setup as seats and bots get it: none under `secretSetup`. */
export type OpenSetupOf<T extends GameTypes> = T extends { secretSetup: true } ? undefined : SetupOf<T>;

/** One place at the table. With no `bot`, a person sits there. */
export interface Seat {
  /** What the story calls this seat. */
  readonly name: string;
  /** The name of the bot that plays here. */
  readonly bot?: string | undefined;
}

/** What a rule works with. */
export interface Context<T extends GameTypes = GameTypes> extends Asks {
  readonly setup: SetupOf<T>;
  /** Applies the event at once and returns the state, which is live. Where `void` is wanted it counts as that, so a rule may end with `return emit(…)`. */
  readonly emit: <Wanted = unknown>(event: Emitted<T>) => [Wanted] extends [void] ? Wanted : StateOf<T>;
  readonly draw: Draw;
}

/** Picks a legal decision. The list `legal` is the bot's own, and `draw` is apart from the game's own chance. */
export type Bot<T extends GameTypes = GameTypes> = (
  view: ViewOf<T>,
  legal: readonly DecisionOf<T>[],
  context: Omit<Choice<DecidedOf<T>>, 'legal'> & {
    readonly setup: OpenSetupOf<T>;
    readonly draw: Draw;
    /** A random decision that the choice and `whyNot` allow. If it finds none, it throws, and the bot makes no move. */
    readonly sample: () => DecisionOf<T>;
    /** A game to play on in that fits all that the seat knows, if one is found. The same `luck` gives the same position and draws. */
    readonly imagine: (luck?: number) => ImaginedGame<T['state'], DecidedOf<T>> | undefined;
  },
) => DecisionOf<T>;

/** A bot that may return a promise. `play`, `resume`, `serve` and the page wait for it. To `check`, `simulate` and `askBot` it is a fault. */
export type AsyncBot<T extends GameTypes = GameTypes> = (
  ...given: Parameters<Bot<T>>
) => DecisionOf<T> | PromiseLike<DecisionOf<T>>;

/** A bot that also makes optional moves. */
export interface OutOfTurnBot<T extends GameTypes = GameTypes> {
  readonly decide: Bot<T>;
  /** Picks one of its optional moves, or nothing. It is asked at most once between two moves that the game waits for. */
  readonly outOfTurn?: ((...given: Parameters<Bot<T>>) => DecisionOf<T> | void) | undefined;
}

/** An `OutOfTurnBot` whose functions may return promises. */
export interface AsyncOutOfTurnBot<T extends GameTypes = GameTypes> {
  readonly decide: AsyncBot<T>;
  readonly outOfTurn?:
    ((...given: Parameters<Bot<T>>) => DecisionOf<T> | void | PromiseLike<DecisionOf<T> | void>) | undefined;
}

/** One step, as a property is asked about it. An automatic step has no `seat` and no `decision`. */
export interface Change<T extends GameTypes = GameTypes> {
  /** The state before the step. */
  readonly before: StateOf<T>;
  /** Who has moved. */
  readonly seat: number | undefined;
  /** What was decided. */
  readonly decision: DecisionOf<T> | undefined;
  /** Each call of `draw`, as `{ min, max, stream, value }`. */
  readonly draws: readonly Drawn[];
  /** What was emitted, in order. */
  readonly events: readonly EventOf<T>[];
  /** The state after the step. */
  readonly after: StateOf<T>;
}

/** A recorded decision that is illegal now, or is for another seat than the one that is asked. */
export interface Misfit<T extends GameTypes = GameTypes> {
  readonly state: StateOf<T>;
  /** The choice of the recorded seat if it is asked, and else the first. */
  readonly next: { readonly kind: 'choice' } & Choice<DecidedOf<T>>;
  readonly setup: SetupOf<T>;
  /** The decision, in the form that version `from` gave it. Undefined if a finished game's decisions have run out. */
  readonly recorded: unknown;
  readonly recordedSeat: number | undefined;
  readonly from: number;
}

/** Make a decision before the recorded one, make one in its place, skip it, or give up. */
export type Mend<T extends GameTypes = GameTypes> =
  { readonly insert: DecisionOf<T> } | { readonly replace: DecisionOf<T> } | 'drop' | undefined;

/** What `upgrade` and `rewrite` are told: the version that they carry a game over from, and its setup under the new rules. */
export interface Origin<T extends GameTypes = GameTypes> {
  readonly from: number;
  readonly setup: SetupOf<T>;
}

/** A game whose types do not matter here. */
export interface AnyGame {
  readonly name: string;
  readonly version: number;
  readonly next: (state: never, setup: never) => WrittenNext;
}

type EventNamed<Event, Type> = Event extends { type: infer Types } ? (Type extends Types ? Event : never) : never;

interface Rules<T extends GameTypes, AnyBot> {
  /** Never set: it lets the compiler find a game's types. */
  readonly types?: T;
  readonly name: string;
  /** Raise it when a change alters the events or draws of recorded games. */
  readonly version: number;
  /** Any Standard Schema. With no setup given, it parses `{}`. */
  readonly setup?: StandardSchemaV1<unknown, SetupOf<T>>;
  readonly seats: (setup: SetupOf<T>) => readonly Seat[];
  readonly initial: (setup: SetupOf<T>) => StateOf<T>;
  /** The one place that says what may happen now. */
  readonly next: (state: StateOf<T>, setup: SetupOf<T>) => WrittenNext<T['decision']>;
  /** Why the rules forbid this filled form, as a sentence, if they do. It is never asked of a listed decision or a recorded move. */
  readonly whyNot?: (
    view: ViewOf<T>,
    decision: DecisionOf<T>,
    context: { readonly seat: number; readonly setup: OpenSetupOf<T>; readonly prompt: string | undefined },
  ) => string | undefined;
  /** The rule for a choice. It only ever gets a decision that `next` allowed. To `ask`, make it a generator. */
  readonly decide: (
    state: StateOf<T>,
    decision: DeepReadonly<T['decision']>,
    context: Context<T> & { readonly seat: number },
  ) => void;
  /** The rule for an automatic step. It may be a generator too. */
  readonly advance?: (state: StateOf<T>, context: Context<T>) => void;
  /** The only place where the state changes: one handler for each type of event. */
  readonly evolve: {
    readonly [Type in T['event']['type']]: (
      draft: T['state'],
      event: EventNamed<T['event'], Type>,
      setup: SetupOf<T>,
    ) => void;
  };
  readonly bots?: Readonly<Record<string, AnyBot>>;
  /** In a game with a `view`: the types of event that show a seat nothing new, so that it may `undo` past them. */
  readonly undoable?: readonly T['event']['type'][];
  /** The same players, each moved from seat `s` to seat `s + by` round the table, for `simulate --rotate`. Without it, only the bots move. */
  readonly rotate?: (setup: SetupOf<T>, by: number) => SetupOf<T>;
  /** A random state that fits the view; one that does not is a fault. With it, the `search` bot can play a game that has secrets. */
  readonly imagine?: (
    view: ViewOf<T>,
    context: { readonly seat: number; readonly setup: SetupOf<T>; readonly draw: Draw },
  ) => StateOf<T>;
  /** How good this state is for that seat, in any unit. With it, the `search` bot looks a short way ahead and judges there. */
  readonly evaluate?: (state: StateOf<T>, seat: number, setup: SetupOf<T>) => number;
  /**
   * Promises that no handler puts one object at two places, and that no bot keeps its view. Simulations then play without
   * copying the state, and `check` holds the game to it.
   */
  readonly inPlace?: boolean;
  /** Keeps the setup from seats, bots, `whyNot`, `describe`, `render` and `picture`. */
  readonly secretSetup?: boolean;
  /** How people read and type a decision. Default: the string, or its JSON. */
  readonly label?: (decision: DecisionOf<T>) => string;
  /** An event as a sentence. An empty one is left out of the story. */
  readonly describe?: (told: ToldOf<T>, setup: OpenSetupOf<T>) => string;
  /** A view as text. It is not told whose, so put the seat in the view if you need it. */
  readonly render?: (view: ViewOf<T>, setup: OpenSetupOf<T>) => string;
  /** A view as SVG, for the page. `seat` is whose view it is, and `choices` are that seat's own. */
  readonly picture?: (
    view: ViewOf<T>,
    context: {
      readonly h: BuildElement<DecisionOf<T>>;
      readonly setup: OpenSetupOf<T>;
      readonly seat: number | null;
      readonly choices: readonly (Choice<DecidedOf<T>> & { readonly optional?: true })[];
    },
  ) => PictureChild;
  /** What must hold in every state, by name. `check` and `explore` ask them. */
  readonly invariants?: Readonly<Record<string, (state: StateOf<T>, setup: SetupOf<T>) => boolean>>;
  /** What must hold of every step, by name. */
  readonly properties?: Readonly<Record<string, (change: Change<T>, setup: SetupOf<T>) => boolean>>;
  /** What should be possible, by name. `check` looks for a game in which each is true of some step. */
  readonly sometimes?: Readonly<Record<string, (change: Change<T>, setup: SetupOf<T>) => boolean>>;
  /** What a seat, or for null an onlooker, must not know. `check` holds `view`, `redact` and the choices to it. */
  readonly secrets?: {
    /** Paths into the state, such as `hands.1.*`. A `*` is each item or key, so the length of a list stays open. */
    readonly hidden: (state: StateOf<T>, seat: number | null, setup: SetupOf<T>) => readonly string[];
    /** Whether this event tells the seat something on purpose: all of it, or the fields that are listed. */
    readonly reveals?: (event: EventOf<T>, seat: number | null) => boolean | readonly string[];
  };
  /** Figures of a game's last state, by name, whose means `simulate` reports. A list goes by seat. */
  readonly metrics?: Readonly<Record<string, (state: StateOf<T>, setup: SetupOf<T>) => number | readonly number[]>>;
  /** Random setups for `check`. fast-check is passed in, so the game need not import it. */
  readonly setups?: (fc: typeof FastCheck) => FastCheck.Arbitrary<InputOf<T>>;
  /** Play by single keys on a terminal. Without them, people get a prompt. */
  readonly keys?: Keys<ViewOf<T>, DecisionOf<T>>;
  /** Older versions of these rules, so that their records still replay and resume. */
  readonly previous?: readonly AnyGame[];
  /** A state of an older version in the shape of this one. It gets a copy, which it may change. Default: as it is. */
  upgrade?(this: void, state: unknown, origin: Origin<T>): StateOf<T>;
  /** The moves of an older version as this one would have them. `migrate` and `diff` ask it before `mend`. */
  rewrite?(
    this: void,
    moves: readonly { readonly seat: number; readonly decision: unknown }[],
    origin: Origin<T>,
  ): readonly { readonly seat: number; readonly decision: DecisionOf<T> }[];
  /** What `migrate` should do when a decision recorded under an older version does not fit. */
  readonly mend?: (misfit: Misfit<T>) => Mend<T>;
}

interface Secrets<T extends GameTypes> {
  /** What a seat may know. The seat is null for an onlooker. */
  readonly view: (state: StateOf<T>, seat: number | null, setup: SetupOf<T>) => ViewOf<T>;
  /** What a seat is told: the event, a masked form of it, or null. `state` is just before the event. */
  readonly redact: (
    event: EventOf<T>,
    seat: number | null,
    context: { readonly state: StateOf<T>; readonly setup: SetupOf<T> },
  ) => ToldOf<T> | null;
}

type SecretsComeInPairs<T extends GameTypes> = T extends { view: unknown }
  ? Secrets<T>
  : Secrets<T> | { readonly view?: undefined; readonly redact?: undefined };

type SetupKeptSecret<T> = T extends { secretSetup: true } ? { readonly secretSetup: true } : unknown;

type SecretParts<T extends GameTypes> = Partial<Secrets<T>> & SecretsComeInPairs<T> & SetupKeptSecret<T>;

/** A game's rules, as pure functions. */
export type Game<T extends GameTypes = GameTypes> = Rules<T, Bot<T> | OutOfTurnBot<T>> & SecretParts<T>;

/** Gives a game's functions their types. A module's default export is its game. */
export function defineGame<T extends GameTypes>(
  game: (Rules<T, AsyncBot<T> | AsyncOutOfTurnBot<T>> & SecretParts<T>) | Game<T>,
): Game<T> {
  return game as Game<T>;
}
