// The released type signatures, as a program that is compiled and never run.
// Programs rely on all of it: lines may be added, and never changed.
import type { Bot, Change, CheckReport, Context, DeepReadonly, DiffReport, Draw, ExploreReport, Game } from 'turnlog';
import type { GameTypes, ImpactReport, Match, Migration, Move, Next, Outcome, Pressed, Problem } from 'turnlog';
import type { Progress, Recording, SimulateReport, Span, Step, Verdict } from 'turnlog';
import { askBot, begin, check, defineGame, diff, diffAll, explore, formatProblem, linesOf, load } from 'turnlog';
import { migrate, play, replay, save, shuffle, simulate, start, step, verify } from 'turnlog';
import { ProblemError, unwrap } from 'turnlog';
import * as knights from 'turnlog/games/knights';
import * as monopoly from 'turnlog/games/monopoly';
import { assertLaws, assertReplays, drawsForShuffle, given } from 'turnlog/testing';
import type { EventOf, Line as TextLine, OrProblem, Steps, ToldStep, ViewOf } from 'turnlog';
import type { Given, Then } from 'turnlog/testing';
import type { Asking, AsyncBot, Blank, Choice as SeatChoice, Filled, Form, SeatView, WrittenNext } from 'turnlog';
import { oneOf, ordered, range, sample, some as someOf, stepsFor, undo, viewFor } from 'turnlog';
import type { BuildElement, PictureChild, PictureElement } from 'turnlog';

/** Pins an output: it fits `Was`, and at every depth has each of its fields and members, and no `any`. */
declare function pin<Now>(output: Now): { is<Was>(this: Unless<Faults<Now, Was, 'output'>>): void };
/** Any value of a type. Inputs are passed in object literals, where an option that has gone is an error. */
declare function some<T>(): T;

type Unless<Fault> = [Fault] extends [never] ? unknown : Fault;
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Faults<Now, Was, At extends string> = 0 extends 1 & Now
  ? `${At} is any`
  : Same<Now, Was> extends true
    ? never
    : [Now] extends [Was]
      ? Members<Now, Exclude<Was, undefined>, At>
      : `${At} does not fit`;
type Members<Now, Was, At extends string> = Was extends unknown
  ? [Extract<Now, Was>] extends [never]
    ? `${At} has lost a member`
    : Inside<Extract<Now, Was>, Was, At>
  : never;
type Inside<Now, Was, At extends string> = [Now, Was] extends [readonly (infer A)[], readonly (infer B)[]]
  ? Faults<A, B, `${At}[]`>
  : Was extends object
    ? Fields<Now, Was, At, keyof Was & string>
    : never;
type Fields<Now, Was, At extends string, Key extends keyof Was & string> = Key extends keyof Now
  ? Faults<Now[Key], Was[Key], `${At}.${Key}`>
  : `${At}.${Key} is gone`;

/** A union that may gain members. */
type Open<Known> = Known | (string & {});
type Frozen<T> = T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;
type Numbers<Key extends string> = Record<Key, number>;
type Or<T> = { _tag: 'Left'; left: Problem } | { _tag: 'Right'; right: T };
declare const text: string, count: number, flag: boolean, numbers: readonly number[], texts: readonly string[];

// Writing a game
type Setup = { goal: number };
type Input = { limit?: number };
type State = { pots: number[] };
type View = { mine: number[] };
type Decision = 'roll' | 'hold';
type Rolled = { type: 'rolled'; dice: number[] };
type Event = Rolled | { type: 'held' };
type Told = { type: 'hidden' };
type Plain = { setup: Setup; state: State; decision: Decision; event: Event };
type Full = Plain & { input: Input; view: View; told: Told };
type Secret = Plain & { secretSetup: true };
type Ended = { winners: readonly number[]; scores?: readonly number[] };
type Choice = { kind: 'choice'; seat: number; legal: readonly Decision[] };
type WasNext = Choice | { kind: 'auto' } | ({ kind: 'over' } & Ended);
type OpenNext = WasNext | { kind: Open<never> };
type Tone = 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan' | 'grey' | 'bold' | 'inverse';
type WasPressed = { decision: Decision; confirm?: string } | { select: number } | { say: string };
type Lent = { seat: number; setup: Setup; draw: Draw };
type Schema = { '~standard': { version: 1; vendor: string; validate: (value: unknown) => { value: Setup } } };

pin(some<GameTypes>()).is<{ setup: unknown; state: unknown; decision: unknown; event: { type: string } }>();
pin(some<keyof GameTypes>()).is<Open<'view' | 'told' | 'input' | 'secretSetup'>>();
pin(some<Same<DeepReadonly<{ a: { b: 1 }[] }>, { readonly a: readonly { readonly b: 1 }[] }>>()).is<true>();
pin(some<Draw>()(count, count, some<string | undefined>())).is<number>();
pin(some<Outcome>()).is<Ended>();
pin(some<Next<Decision>>()).is<OpenNext>();
pin(some<Pressed<Decision>>()).is<WasPressed | {}>();
pin(some<Span>()).is<{ text: string; tone?: Open<Tone> }>();
pin(some<Context<Full>>()).is<{ setup: Setup; draw: Draw }>();
pin(some<Context<Full>>().emit(some<Frozen<Event>>())).is<Frozen<State>>();
pin(some<Change<Full>>()).is<Frozen<{ before: State; after: State; events: Event[] }>>();
pin(some<Change<Full>>()).is<{ seat: number | undefined; decision: Decision | undefined }>();
pin(some<Change<Full>>().draws).is<readonly (Numbers<'min' | 'max' | 'value'> & { stream: string })[]>();
pin(some<Parameters<Bot<Plain>>>()[0]).is<Frozen<State>>();
pin(some<Parameters<Bot<Secret>>>()[2].setup).is<undefined>();
pin(shuffle<Decision>(some<readonly Decision[]>(), some<Draw>(), text)).is<Decision[]>();
pin(shuffle(numbers, some<(min: number, max: number) => number>())).is<number[]>();
pin(linesOf(text).next()).is<
  { done?: false; value: { line: number; text: string; ended: boolean } } | { done: true }
>();
pin([...linesOf(text)]).is<{ line: number }[]>();
export const made: [Outcome, Span, Pressed<Decision>] = [
  some<Ended>(),
  some<{ text: string; tone?: Tone }>(),
  some<WasPressed>(),
];
export type Defaults = [Bot, Change, Context, Game, Match, Move, Next, Progress, Recording, Step];

declare function next(state: Frozen<State>): Next<Decision>;
declare function decide(state: Frozen<State>, decision: Decision, context: Context<Plain>): void;
export const ownNext = (): Next<Decision> => some<WasNext>();
const evolve = { rolled() {}, held() {} };
const least = {
  name: text,
  version: count,
  seats: () => [{ name: text }],
  initial: some<() => State>(),
  next,
  decide,
  evolve,
};
const plain: Game<Plain> = defineGame<Plain>(least);
pin(defineGame<Secret>({ ...least, secretSetup: true })).is<Game<Secret>>();

const bot: Bot<Full> = (view, legal, context) => {
  pin({ view, legal, context }).is<{ view: Frozen<View>; legal: readonly Decision[]; context: Lent }>();
  return some<Decision>();
};
const game = defineGame<Full>({
  name: text,
  version: count,
  setup: some<Schema>(),
  seats: (setup) => (pin(setup).is<Setup>(), [{ name: text, bot: some<string | undefined>() }] as const),
  initial: (setup) => (pin(setup).is<Setup>(), some<Frozen<State>>()),
  next: (state, setup) => (pin({ state, setup }).is<Frozen<{ state: State; setup: Setup }>>(), some<WasNext>()),
  decide(state, decision, context): void {
    pin({ state, decision, context }).is<{ state: Frozen<State>; decision: Decision; context: Lent }>();
    pin(context.emit(some<Frozen<Event>>())).is<Frozen<State>>();
  },
  advance: (state, context) => pin({ state, context }).is<{ state: Frozen<State>; context: Context<Full> }>(),
  evolve: {
    rolled: (draft, event, setup) => pin({ draft, event, setup }).is<{ draft: State; event: Rolled; setup: Setup }>(),
    held: (draft) => void (draft.pots = []),
  },
  bots: { default: bot },
  rotate: (setup, by) => (pin({ setup, by }).is<{ setup: Setup; by: number }>(), some<Setup>()),
  imagine(view, context) {
    pin({ view, context }).is<{ view: Frozen<View>; context: Lent }>();
    return some<Frozen<State>>();
  },
  secretSetup: flag,
  label: (decision) => (pin(decision).is<Decision>(), text),
  describe: (told, setup) => (pin({ told, setup }).is<Frozen<{ told: Event | Told; setup: Setup }>>(), text),
  render: (view, setup) => (pin({ view, setup }).is<Frozen<{ view: View; setup: Setup }>>(), text),
  invariants: { a: (state, setup) => (pin({ state, setup }).is<Frozen<{ state: State; setup: Setup }>>(), flag) },
  properties: { a: (change, setup) => (pin({ change, setup }).is<{ change: Change<Full>; setup: Setup }>(), flag) },
  setups: (fc) => (pin(fc.sample(fc.nat())).is<number[]>(), fc.record({ limit: fc.nat() })),
  keys: {
    press(key, view, selected) {
      pin({ key, view, selected }).is<{ key: string; view: Frozen<View>; selected: number | undefined }>();
      return some<WasPressed | undefined>();
    },
    screen(view, room) {
      pin({ view, room }).is<{ view: Frozen<View>; room: Numbers<'columns' | 'rows'> & { selected?: number } }>();
      return some<Frozen<{ text: string; tone?: Tone }[][]>>();
    },
    hint: text,
    help: text,
  },
  previous: [plain, monopoly.default] as const,
  mend(misfit) {
    pin(misfit).is<{ state: Frozen<State>; next: Choice; setup: Setup }>();
    pin(misfit).is<{ recorded: unknown; recordedSeat: number | undefined; from: number }>();
    return some<{ insert: Decision } | { replace: Decision } | 'drop' | undefined>();
  },
  view(state, seat, setup) {
    pin({ state, seat, setup }).is<{ state: Frozen<State>; seat: number | null; setup: Setup }>();
    return some<Frozen<View>>();
  },
  redact(event, seat, context) {
    pin({ event, seat, context }).is<
      Frozen<{ event: Event; seat: number | null; context: { state: State; setup: Setup } }>
    >();
    return some<Frozen<Event | Told> | null>();
  },
});
pin(game).is<Game<Full>>();
pin(game).is<{ name: string; version: number }>();
defineGame<Plain>({ ...plain, keys: { press: () => undefined, hint: text, help: text } });

// Problems
type Kind<Name, Facts = unknown> = { kind: Name } & Facts;
pin(some<Problem>()).is<{ file?: string; line?: number; column?: number; step?: number; record?: string }>();
pin(some<Problem>()).is<
  | Kind<'several', { problems: readonly Problem[] }>
  | Kind<'badInput', { cause: string }>
  | Kind<'badSetup', { path: readonly (string | number)[]; cause: string }>
  | Kind<'unknownName', { what: string; name: string; known: readonly string[]; hint?: string }>
  | Kind<'newerFormat', { format: number }>
  | Kind<'unknownVersion', { game: string; version: number; known: readonly number[] }>
  | Kind<'gameOver'>
  | Kind<'moveNeeded', { asked: number }>
  | Kind<'nobodyAsked'>
  | Kind<'wrongSeat', { seat: number; asked: number }>
  | Kind<'wrongStep', { meantFor: number }>
  | Kind<'illegal', { decision: unknown; legal: readonly unknown[] }>
  | Kind<'outOfDraws', Numbers<'min' | 'max'>>
  | Kind<'drawOutOfRange', Numbers<'index' | 'value' | 'min' | 'max'>>
  | Kind<'tooManySteps', { maxSteps: number }>
  | Kind<'threw', { error: unknown }>
  | Kind<'brokeLaw', { law: string; cause: string; error?: unknown }>
  | Kind<'diverged', { step: number; because?: Problem }>
  | Kind<Open<never>>
>();
pin(formatProblem(some<Problem>())).is<string>();
formatProblem({ kind: 'badInput', cause: text, file: text, line: count, column: count, step: count });

// Playing
type Line<D, E> = { step: number; seat?: number; decision?: D; events: readonly E[]; outcome?: Ended };
type WasStep = Line<Decision, Frozen<Event>> & { draws: readonly number[] };
type Stepped = { match: Match<Full>; events: Frozen<Event[]>; draws: readonly number[] };
declare const match: Match<Full>, recording: Recording<Full>, input: Frozen<Input>, state: Frozen<State>;
declare const move: { seat: number; decision: Decision; step?: number };

pin(match).is<Frozen<{ setup: Setup; seats: { name: string; bot?: string }[]; state: State; step: number }>>();
pin(match.next).is<OpenNext>();
if (match.next.kind === 'choice') pin(match.next).is<{ seat: number; legal: readonly Decision[] }>();
if (match.next.kind === 'over') pin(match.next).is<Ended>();
export const held: [Next<Decision>, Move<Full>] = [match.next, move];
pin(some<Move<Full>>()).is<typeof move>();
pin(some<Step<Full>>()).is<WasStep>();
pin(recording).is<{ game: Game<Full>; match: Match<Full> }>();
pin(some<Progress<Full>>()).is<{ recording: Recording<Full>; steps: readonly Step<Full>[]; append: string }>();
pin(start(game)).is<Or<Match<Full>>>();
pin(start<Full>(game, { setup: input, seed: text, state })).is<Or<Match<Full>>>();
pin(start(plain, { setup: some<Partial<Setup>>(), draws: numbers })).is<Or<Match<Plain>>>();
pin(step(game, match)).is<Or<Stepped>>();
pin(step<Full>(game, match, move)).is<Or<Stepped>>();
pin(begin(game)).is<Or<Progress<Full>>>();
pin(begin<Full>(game, { setup: input, seed: text, maxSteps: count })).is<Or<Progress<Full>>>();
pin(begin(game, { draws: numbers })).is<Or<Progress<Full>>>();
pin(play(recording)).is<Or<Progress<Full>>>();
pin(play<Full>(recording, some<typeof move | undefined>(), { draws: numbers, maxSteps: count })).is<
  Or<Progress<Full>>
>();
pin(askBot(recording)).is<Move<Full>>();
pin(askBot<Full>(recording, some<string | Bot<Full>>())).is<Move<Full>>();

// Records
type ToldLine = Line<Decision, Frozen<Event | Told>> & { draws?: readonly number[]; view: Frozen<View> };
pin([save(recording), save<Full>(recording)] as const).is<readonly string[]>();
pin(load(game, text)).is<Or<Recording<Full>>>();
pin(load<Full>(game, text, { to: count, maxSteps: count })).is<Or<Recording<Full>>>();
pin([...replay(game, text)]).is<Or<WasStep & { state: Frozen<State> }>[]>();
pin([...replay<Full>(game, text, { seat: undefined, to: count, maxSteps: count })]).is<Or<WasStep>[]>();
pin([...replay<Full>(game, text, { seat: some<number | null>(), to: count, maxSteps: count })]).is<Or<ToldLine>[]>();
export const generators: Generator<unknown, void, undefined>[] = [replay(game, text), replay(game, text, { seat: 0 })];
pin(verify(game, text)).is<Verdict>();
pin(verify<Full>(game, text, { file: text, maxSteps: count })).is<Verdict>();
pin(some<Verdict>().status).is<Open<'ok' | 'unchecked' | 'stateChanged' | 'diverged' | 'failed' | 'unreadable'>>();
pin(some<Verdict>()).is<{ step: number | null; outcome: 'same' | 'other' | 'stuck' | null; steps?: number }>();
pin(some<Verdict>()).is<{ finished?: boolean; law?: string; message?: string; onceBroke?: string }>();
pin(some<Verdict>()).is<{ tornLine?: number; warning?: string }>();
pin(migrate(game, text)).is<Migration>();
pin(migrate<Full>(game, text, { anyOutcome: flag, maxSteps: count, file: text })).is<Migration>();
pin(some<Migration>().status).is<
  Open<'unchanged' | 'migrated' | 'otherOutcome' | 'otherPosition' | 'stuck' | 'unreadable'>
>();
pin(some<Migration>()).is<{ text?: string; step?: number; message?: string }>();

// check, explore and simulate
type Failure = {
  law: string;
  steps: number;
  record: string;
  message: string;
  lastSteps: readonly string[];
  stack?: string;
};
type Count = number | string;
type Interval = readonly [number, number];
type Wins = readonly { name: string; wins: number; interval: Interval; meanScore?: number }[];
type Shift = { difference: number; interval: Interval };
type Figures = Numbers<'games' | 'meanSteps' | 'noWinner' | 'unfinished' | 'failed'> &
  Record<'shortest' | 'longest', { seed: string; steps: number }> & {
    seats: Wins;
    positions?: Wins;
    lengths: readonly Numbers<'from' | 'to' | 'games'>[];
  };
declare const bots: Readonly<Record<number, string | Bot<Full>>>;

pin(check(game)).is<CheckReport>();
check<Full>(game, { setup: input, runs: count, seed: text, maxSteps: count, bots, bail: flag });
check(game, { onProgress: (runs) => pin(runs).is<number>() });
pin(some<CheckReport>()).is<{
  ok: boolean;
  neverEmitted: readonly string[];
  runs: number;
  steps: number;
  seed: string;
}>();
pin(some<CheckReport>().failures).is<readonly (Failure & { foundAt: number })[]>();
pin(explore(game)).is<ExploreReport>();
explore<Full>(game, { setup: input, depth: count, maxStates: count, onProgress: (states) => pin(states).is<number>() });
pin(some<ExploreReport>()).is<{ games: Count; states: number; unfinished: Count; complete: boolean }>();
pin(some<ExploreReport>()).is<Frozen<{ statesByDepth: number[]; pathsByDepth: Count[]; failures: Failure[] }>>();
pin(some<ExploreReport>().outcomes).is<Frozen<{ winners: number[]; games: Count }[]>>();
pin(some<ExploreReport>().stoppedBy).is<Open<'maxStates' | 'maxBranches' | 'stepTimeout' | 'cycle' | null>>();
pin(simulate(game)).is<SimulateReport>();
simulate<Full>(game, { setup: input, games: count, seed: text, bots, rotate: flag, maxSteps: count, keep: flag });
simulate(game, {
  with: texts,
  withGame: plain,
  onGame(listed) {
    pin(listed).is<Numbers<'game' | 'rotation' | 'steps'> & Ended & { seed: string; variant: boolean }>();
    pin(listed).is<{ status: 'finished' | 'unfinished' | 'failed'; record?: string }>();
  },
});
pin(some<SimulateReport>()).is<Figures & { seed: string; variant?: Figures }>();
pin(some<SimulateReport>()).is<{ paired?: { steps: Shift; seats: readonly (Shift & { name: string })[] } }>();
pin(some<SimulateReport>().failures).is<readonly (Failure & { seed: string; variant: boolean })[]>();

// diff and diffAll
type Sides<T> = { a: T; b: T };
type Differences = readonly ({ path: string } & Sides<unknown>)[] | null;
type Where = { event: string | null; field: string | null };
type First = Where & { step: number; cause: Open<'decision' | 'chance' | 'setup' | 'rules' | 'length' | null> };
type Why = { message?: string; divergesAt?: number };
type Ending = Why & { status: 'finished' | 'unfinished' | 'stuck' | 'failed'; steps: number; outcome: Ended | null };
type Row = { same: boolean } & Sides<{ step: number; event: { type: string } } | null>;
type Impact = 'identical' | 'sameOutcome' | 'otherOutcome' | 'stuck';
type AnyStep = Line<unknown, { type: string }> & { draws: readonly number[] };
declare const records: Readonly<Record<string, string>>;

pin(diff(game, text, text)).is<DiffReport>();
pin(diff(game, text, text, { ignore: texts, context: count, maxSteps: count })).is<DiffReport>();
pin(diff(game, text, { with: texts, ignore: texts, context: count, maxSteps: count })).is<DiffReport>();
diff(game, text, { withGame: plain, auto: flag, bots });
pin(some<DiffReport>()).is<{ same: boolean; outcomeChanged: boolean | null; setup: Differences; truncated: boolean }>();
pin(some<DiffReport>()).is<{ neverIgnored: readonly string[]; ends: Sides<Ending>; hunks: Frozen<Row[][]> }>();
pin(some<DiffReport>().first).is<(First & Sides<AnyStep | null> & { state: Differences }) | null>();
pin(diffAll(game, records, { with: texts, ignore: texts, context: count, maxSteps: count })).is<ImpactReport>();
diffAll(game, records, { withGame: plain, auto: flag, bots });
pin(some<ImpactReport>().counts).is<Numbers<Impact>>();
pin(some<ImpactReport>().groups).is<readonly (Where & { games: number; example: { file: string; step: number } })[]>();
pin(some<ImpactReport>().records).is<
  readonly (Partial<First> & Why & { file: string; status: Impact | 'unreadable' })[]
>();

// turnlog/testing
assertLaws(game);
assertLaws<Full>(game, { setup: input, runs: count, seed: text, maxSteps: count, bots, bail: flag });
assertLaws(game, { onProgress: (runs) => pin(runs).is<number>() });
assertReplays<Full>(game, text);
pin(drawsForShuffle<string>(texts, texts)).is<number[]>();
pin(given(game).when()).is<{ events: Frozen<Event[]>; state: Frozen<State>; next: OpenNext }>();
given<Full>(game, { setup: input, seed: text, state }).when(...texts);
given(some<Game<Omit<Plain, 'decision'> & { decision: { to: number } }>>(), { draws: numbers }).when(
  { to: count },
  text,
);

// turnlog/games/monopoly
type Typed<Type, Key extends string = never> = Type extends unknown ? { type: Type } & Numbers<Key> : never;
type Named<Name, Key extends string = never> = { kind: Name; name: string } & Numbers<Key>;
type Player = Named<'passive' | 'aggressive' | 'conservative' | 'tricky' | 'human' | 'cheating', 'money'>;
type Tile =
  | Named<'plain'>
  | Named<'tax', 'tax'>
  | Named<'ownable', 'price' | 'rent'>
  | Named<'gain', 'gain'>
  | Named<'luck', 'chance' | 'min' | 'max'>
  | Named<'jail', 'turns'>;
type Board = { tiles: Tile[]; players: Player[]; maxTurns: number };

pin(monopoly.default).is<Game<monopoly.Monopoly>>();
pin(some<monopoly.Monopoly>()).is<{
  setup: monopoly.Setup;
  state: monopoly.State;
  decision: monopoly.Decision;
  event: monopoly.Event;
}>();
pin(some<monopoly.Setup>()).is<Board>();
export const board: [monopoly.Setup, monopoly.Tile, monopoly.Player] = some<[Board, Tile, Player]>();
start(monopoly.default, { setup: some<Frozen<{ tiles: Tile[]; players: Player[]; maxTurns?: number }>>() });
pin(monopoly.example).is<Frozen<Board>>();
pin(monopoly.parseTiles(text)).is<Or<Tile[]>>();
pin(monopoly.parsePlayers(text)).is<Or<Player[]>>();
pin(some<monopoly.Decision>()).is<'buy' | 'pass'>();
pin(some<monopoly.State>()).is<{ players: Numbers<'money' | 'tile' | 'jail' | 'follower'>[]; losers: number[] }>();
pin(some<monopoly.State>()).is<{ owners: (number | null)[]; current: number; previous: number | null }>();
pin(some<monopoly.State>()).is<{ turns: number; phase: 'roll' | 'offer' | 'over'; winner: number | null }>();
pin(some<monopoly.Event>()).is<
  | Typed<'waited', 'seat' | 'left'>
  | Typed<'rolled', 'seat' | 'value'>
  | Typed<'moved' | 'offered' | 'declined', 'seat' | 'tile'>
  | Typed<'taxed' | 'gained' | 'lucky', 'seat' | 'amount' | 'balance'>
  | Typed<'unlucky' | 'eliminated', 'seat'>
  | Typed<'jailed', 'seat' | 'turns'>
  | Typed<'bought', 'seat' | 'tile' | 'price' | 'balance'>
  | Typed<'paidRent', 'seat' | 'owner' | 'amount' | 'balance'>
  | Typed<'released', 'tile'>
  | Typed<'turnEnded', 'next'>
  | (Typed<'finished', 'turns'> & { winner: number | null })
>();

// turnlog/games/knights
type Point = { x: number; y: number };
type Who = 1 | 2 | 3 | 4 | 5;
type Direction = 'up' | 'left' | 'right' | 'down';
type Options = Record<'show-renewals' | 'show-production' | 'short-jump', boolean>;
type Store = Kind<'dentist' | 'brickyard', { capacity: number }>;
type Cell =
  Kind<'floor' | 'start' | 'wall' | 'lair' | 'edible' | 'mine' | 'teleport'> | Kind<'hole', { size: number }> | Store;
type Order = `${Who} ${'' | 'step '}${Direction}` | 'wait' | 'surrender' | `option ${keyof Options} ${'on' | 'off'}`;
type Team = (Kind<'ordinary' | 'jumper'> | Kind<'eater' | 'builder', Numbers<'load' | 'max'>>)[];
type Sketch = { name?: string; need: number; knights: Team; map: string[] };
type Maze = Sketch & { cells: Record<string, Kind<'teleport', Point> | (Store & { every: number })>; options: Options };
type Known = { turn: number; phase: 'new' | 'playing' | 'won' | 'lost'; options: Options; knights: knights.Knight[] };
type Seen = { seen: { bands: string[][]; stores: Store[] }; teleports: Record<string, Point | null> };

pin(knights.default).is<Game<knights.Knights>>();
pin(some<knights.Knights>()).is<{ setup: knights.Setup; state: knights.State; view: knights.View }>();
pin(some<knights.Knights>()).is<{ decision: knights.Decision; event: knights.Event; secretSetup: true }>();
pin(some<knights.Setup>()).is<Maze>();
export const maze: knights.Setup = some<Maze>();
start(knights.default, { setup: some<Frozen<Sketch & { cells?: Maze['cells']; options?: Partial<Options> }>>() });
pin(knights.parseMap(text)).is<Or<knights.Setup>>();
pin(knights.maps).is<Record<'first-steps' | 'tooth-and-brick' | 'thunder-halls' | 'deep-labyrinth', string>>();
pin(some<knights.Cell>()).is<Cell>();
pin(some<knights.Decision>()).is<Order>();
pin(some<knights.Effect>()).is<'forbidden' | 'unknown' | 'deadly' | 'costly' | 'teleport' | 'free'>();
pin(some<knights.Knight>()).is<Point & Numbers<'load' | 'max'> & { number: Who; kind: Team[number]['kind'] }>();
pin(some<knights.Knight>().status).is<'waiting' | 'board' | 'lair' | 'dead'>();
pin(some<knights.KnightMove>()).is<Point & { decision: Order; knight: Who; direction: Direction }>();
pin(some<knights.KnightMove>()).is<{ short: boolean; effect: knights.Effect }>();
pin(some<knights.State>()).is<Known & Seen & { start: Point; spent: (Point & { turn: number })[] }>();
pin(some<knights.State>().producing).is<(Point & Numbers<'stock' | 'due'>)[]>();
pin(some<knights.View>()).is<Known & Seen & Numbers<'width' | 'height' | 'need'> & { moves: knights.KnightMove[] }>();
pin(some<knights.View>().spent).is<(Point & { renewsIn: number | null })[]>();
pin(some<knights.View>().producing).is<(Point & { stock: number; nextIn: number | null })[]>();
pin(knights.inspect(some<Frozen<knights.View>>(), some<Point>())).is<
  (Cell & { spent: boolean; stock?: number; inTurns: number | null }) | undefined
>();
pin(some<knights.Event>()).is<
  | Typed<'turnBegan', 'turn'>
  | ({ type: 'renewed' | 'produced' | 'exploded' | 'blasted' } & Point)
  | ({ type: 'appeared' | 'moved' | 'teleported' | 'stayed' | 'bounced' | 'ate' | 'filled'; knight: Who } & Point)
  | ({ type: 'saw' } & Point & Cell)
  | { type: 'died'; knight: Who; cause: 'mine' | 'hole' }
  | { type: 'supplied'; knight: Who; amount: number }
  | { type: 'reached'; knight: Who }
  | { type: 'optionSet'; option: keyof Options; on: boolean }
  | { type: 'waited' | 'surrendered' }
  | { type: 'finished'; won: boolean }
>();

pin(unwrap(some<{ _tag: 'Right'; right: 'a' } | { _tag: 'Left'; left: Problem }>())).is<'a'>();
pin(new ProblemError(some<Problem>())).is<{ message: string; cause: Problem }>();

// The names of results, which a program that writes declarations needs
pin(monopoly.parseTiles(text)).is<OrProblem<monopoly.Tile[]>>();
pin(given(monopoly.default)).is<Given<monopoly.Monopoly>>();
pin(given(monopoly.default).when()).is<Then<monopoly.Monopoly>>();
pin(given(monopoly.default).when().events).is<readonly EventOf<monopoly.Monopoly>[]>();
pin(some<TextLine>()).is<{ text: string }>();
pin(replay(knights.default, text, { seat: 0 })).is<
  Steps<ToldStep<knights.Knights> & { readonly view: ViewOf<knights.Knights> }>
>();
pin(some<knights.Inspected>()).is<Cell & { spent: boolean }>();
pin(some<knights.KnightNumber>()).is<Who>();
pin(some<knights.StoreKind>()).is<'dentist' | 'brickyard'>();

// Forms, rules that ask, and what a server needs
type Bids = { setup: Setup; state: State; decision: 'fold' | { raise: number }; answer: number | 'a'[]; event: Event };
pin(range(0, count)).is<Blank<number>>();
pin(some<Filled<{ raise: Blank<number> }>>()).is<{ raise: number }>();
pin(sample({ forms: [{ take: someOf(['a', 'b'], 0, 2), from: oneOf([1, 2]) }] }, some<Draw>())).is<{
  take: ('a' | 'b')[];
  from: 1 | 2;
}>();
const raise: Form<Bids['decision']> = { raise: range(1, 9) };
// @ts-expect-error A blank must give what its place needs.
const wrongRaise: Form<Bids['decision']> = { raise: oneOf(['all']) };
const bidding: WrittenNext<Bids['decision']> = {
  kind: 'together',
  choices: [{ seat: 0, forms: [raise, wrongRaise], prompt: text }],
  optional: [{ seat: 1, legal: ['fold'] }],
};
const slowBot: AsyncBot<Bids> = async (_view, legal, { forms, draw }) => sample({ legal, forms }, draw);
const bids = defineGame<Bids>({
  name: text,
  version: 1,
  seats: () => [],
  initial: () => ({ pots: [] }),
  next: () => bidding,
  *decide(_state, _decision, { seat, ask, askAll, emit }): Asking {
    const answer = yield* ask({ seat, legal: ['pass'], forms: [range(0, 9)] });
    pin(answer).is<'pass' | number>();
    // @ts-expect-error The answer may be 'pass'.
    emit({ type: 'rolled', dice: [answer] });
    pin(yield* askAll([{ seat, forms: [ordered(['a'], 1)] }])).is<'a'[][]>();
  },
  evolve: { rolled() {}, held() {} },
  undoable: ['held'],
  bots: { slowBot },
});
const bidsBegun = unwrap(begin(bids));
pin(play(bidsBegun.recording, { seat: 0, decision: ['a'], step: 1, undos: 0 })).is<Or<Progress<Bids>>>();
pin(undo(bidsBegun.recording, 0)).is<Or<Progress<Bids>>>();
pin(stepsFor(bidsBegun, null)).is<ToldStep<Bids>[]>();
pin(viewFor(bidsBegun.recording, 0)).is<SeatView<Bids>>();
pin(some<SeatView<Bids>>()).is<
  Numbers<'step' | 'undos'> & {
    view: Frozen<State>;
    waitingFor: readonly number[];
    canUndo: boolean;
    outcome?: Outcome;
  }
>();
pin(some<SeatView<Bids>>().choices).is<
  readonly (SeatChoice<Bids['decision'] | Bids['answer']> & { optional?: true })[]
>();

// Changing the rules
pin(migrate(game, text, { fromNow: flag })).is<Migration>();
pin(migrate(game, text, { strict: flag })).is<Migration>();
pin(some<Migration>()).is<{ positionChanged?: readonly string[]; dropped?: number; warning?: string }>();
pin(some<Verdict>()).is<{ stateChanged?: boolean }>();

// What check has reached, and what simulate has counted
pin(check(game, { from: texts, against: game })).is<Numbers<'finished' | 'searchSteps' | 'twins'>>();
pin(some<CheckReport>().reached).is<readonly { name: string; steps: number; record: string }[]>();
pin(some<CheckReport>().neverReached).is<readonly string[]>();
pin(some<CheckReport>().failures).is<readonly { twin?: string; seat?: number | null }[]>();
pin(simulate(game, { count: texts }).counts![text]!).is<readonly { perGame: number; winRate?: number }[]>();
pin([some<SimulateReport>().metrics![text]!].flat()).is<{ mean: number }[]>();
defineGame<Bids>({
  ...bids,
  sometimes: { [text]: ({ after }) => after.pots.length > 0 },
  secrets: { hidden: (_state, seat) => [`pots.${seat}`], reveals: ({ type }) => type === 'held' },
  metrics: { pots: ({ pots }) => pots, length: ({ pots }) => pots.length },
  upgrade: (_state, { from }) => ({ pots: [from] }),
  rewrite: (moves) => moves.map(({ seat }) => ({ seat, decision: 'fold' })),
});

// Pictures
const dot = (h: BuildElement<'fold'>): PictureElement => h('circle', { r: count, decision: 'fold' }, text);
defineGame<Bids>({
  ...bids,
  picture: ({ pots }, { h, seat, setup, choices }): PictureChild => [
    h('g', null, pots, seat, flag && JSON.stringify([setup, choices[0]?.legal]), dot(h)),
    // @ts-expect-error The game has no such decision.
    h('g', { decision: 'cheat' }),
  ],
});

// A test may call a rule with a context of its own.
export const byHand: Context<Plain> = { setup: some<Setup>(), emit: () => some<State>(), draw: () => count };
