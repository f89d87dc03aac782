import { flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { EventOf, Game, GameEvent, GameTypes, InputOf, Seat, StateOf } from '../contract/game.js';
import { type KeysOf, unknownKey, wrongCall, wrongGame } from '../contract/validate-call.js';
import { copy, freeze } from '../json/json.js';
import { problemAt, refuse } from '../problem/problem-error.js';
import { badInput, type OrProblem, type Problem } from '../problem/problem.js';
import { acceptMove, askNext, type Move, seatsAsked, seatToMove } from './choices.js';
import { type Chance, type Dice, diceOf, scripted, seeded } from './dice.js';
import { immer } from './immer.js';
import { parseSetup } from './parse-setup.js';
import { needsOneMore, nextOf, type Question, type WaitingRule } from './question.js';
import { handlerOf, RuleCaller, type Trace } from './rule-caller.js';
import { logStep, type Position, type Runner, type Step } from './runner.js';

/** The key of a match's chance. Nobody outside the engine has it, so only the engine makes matches. */
export const CHANCE: unique symbol = Symbol('chance');

/** The key of the rule that a match waits in, if it does. */
export const WAITING: unique symbol = Symbol('waiting');

/** A game at one moment. It is frozen, holds no log, and is not a save format. */
export interface Match<T extends GameTypes = GameTypes> extends Position<T> {
  readonly [CHANCE]: Chance;
  /** Null and not undefined, which under a symbol makes Vitest's `toEqual` call equal matches different. */
  readonly [WAITING]: WaitingRule | null;
}

/** Where a game's chance comes from: a seed, or a list of draws. With neither, the list is empty. */
export type ChanceOptions =
  | { readonly seed: string; readonly draws?: undefined }
  | { readonly draws?: readonly number[]; readonly seed?: undefined };

/** How a game starts. `state` starts it from a position instead of `initial`. */
export type StartOptions<T extends GameTypes = GameTypes> = ChanceOptions & {
  readonly setup?: InputOf<T>;
  readonly state?: StateOf<T>;
};

const START_OPTIONS: KeysOf<StartOptions> = { setup: true, state: true, seed: true, draws: true };
const MOVE_KEYS: KeysOf<Move> = { seat: true, decision: true, step: true, undos: true };

const NONE: readonly never[] = [];

/** The chance that these options ask for. */
export function chanceOf({ seed, draws }: ChanceOptions): OrProblem<Chance> {
  if (seed === undefined) {
    const script = [...(draws ?? [])];
    return script.every(Number.isSafeInteger)
      ? right(scripted(script))
      : left(badInput('draws must be whole numbers.'));
  }
  if (draws !== undefined) return left(badInput('a game has a seed or draws, not both.'));
  return typeof seed === 'string' ? right(seeded(seed)) : left(badInput('a seed must be a string.'));
}

/** A scripted game's list of draws, and how many of them are used. */
export function scriptOf({
  [CHANCE]: chance,
}: Pick<Match, typeof CHANCE>): { script: readonly number[]; used: number } | undefined {
  return 'script' in chance ? chance : undefined;
}

/** The match at step 0, from a setup that is already parsed. */
export function startParsed(game: Game, setup: unknown, chance: Chance, from?: unknown): OrProblem<Match> {
  try {
    const seats = freeze(copy<readonly Seat[]>(game.seats(setup)));
    const state = freeze(copy(from ?? game.initial(setup)));
    const next = freeze(askNext(game, state, setup));
    return right(Object.freeze({ setup, seats, state, step: 0, next, [CHANCE]: chance, [WAITING]: null }));
  } catch (error) {
    return left(problemAt(0, error));
  }
}

/** The match at step 0. */
export function start<T extends GameTypes>(game: Game<T>, options?: StartOptions<T>): OrProblem<Match<T>>;
export function start(game: Game, options: StartOptions = {}): OrProblem<Match> {
  const wrong = wrongCall(game, options, START_OPTIONS);
  if (wrong) return left(wrong);
  return flatMap(chanceOf(options), (chance) =>
    flatMap(parseSetup(game, options.setup), (setup) => startParsed(game, setup, chance, options.state)),
  );
}

/** A step that was taken: the match after it, and its line of the event log. */
export interface StepResult {
  readonly match: Match;
  readonly step: Step;
}

/** All that decides how a match goes on, apart from its chance: its state, and where in a rule it is. */
export function identityOf({ state, [WAITING]: waiting }: Match): unknown {
  return waiting ? { $waiting: [state, waiting.state, waiting.moves, waiting.draws] } : state;
}

/** `acceptMove`, for a match that may be in an `askAll`. Its answers cross on their way, so any of its steps will do for each. */
function acceptIn(match: Match, move: Move | undefined): Move | undefined {
  const given = match[WAITING]?.question.given;
  if (!move || !given?.length) return acceptMove(match, move);
  if (given.some(({ seat }) => seat === move.seat))
    refuse({
      kind: 'wrongSeat',
      seat: move.seat,
      asked: seatToMove(match.next)!,
      waitingFor: seatsAsked(match.next),
      answered: true,
    });
  const crossed = move.step !== undefined && move.step <= match.step && move.step > match.step - given.length;
  return acceptMove(match, crossed ? { ...move, step: undefined } : move);
}

/** What a rule has done in one step: the state, and the question that it waits for, if it has not ended. */
interface RuleRun {
  readonly state: unknown;
  readonly question: Question | undefined;
}

function runRule(game: Game, before: Match, move: Move | undefined, dice: Dice, trace: Trace): RuleRun {
  const waiting = before[WAITING];
  if (waiting && !needsOneMore(waiting.question))
    return { state: before.state, question: { ...waiting.question, given: [...waiting.question.given, move!] } };

  const caller = new RuleCaller(game);
  caller.dice = dice;
  caller.trace = trace;
  caller.context.setup = before.setup;
  let question: Question | undefined;
  // A generator cannot be copied. So a rule that waits is run again from its beginning, and only what is new is logged.
  const state = immer.produce(waiting ? waiting.state : before.state, (draft: unknown) => {
    caller.state = draft;
    if (waiting) caller.repeat(waiting.moves, waiting.draws);
    caller.call(move?.seat, move?.decision);
    question = caller.question && copy<Question>(caller.question);
  });
  return { state: freeze(state), question };
}

/** `step`, for tools that bring their own dice or want to see the trace. */
export function takeStep(
  game: Game,
  before: Match,
  asked?: Move,
  dice: Dice = diceOf(before[CHANCE]),
  trace: Trace = { drawn: [], events: [] },
): OrProblem<StepResult> {
  const { setup, seats } = before;
  const step = before.step + 1;
  try {
    const move = acceptIn(before, asked);
    const { state, question } = runRule(game, before, move, dice, trace);
    const next = freeze(question ? nextOf(question) : askNext(game, state, setup));
    const rule = before[WAITING] ?? { state: before.state, moves: NONE, draws: NONE };
    const waiting =
      question &&
      freeze({
        state: rule.state,
        moves: [...rule.moves, move],
        draws: [...rule.draws, ...trace.drawn.map(({ value }) => value)],
        question,
      });
    const match = Object.freeze({ setup, seats, state, step, next, [CHANCE]: dice.save(), [WAITING]: waiting ?? null });
    return right({ match, step: logStep(move, trace, match) });
  } catch (error) {
    return left(problemAt(step, error));
  }
}

/** The runner that says what a step means: every match is kept apart, and a failed step changes none. */
export class PureRunner implements Runner<Match> {
  position: Match;
  readonly #game: Game;
  readonly #dice: Dice | undefined;

  /** With `dice`, the draws come from them, and not from the match's own chance. */
  constructor(game: Game, from: Match, dice?: Dice) {
    this.position = from;
    this.#game = game;
    this.#dice = dice;
  }

  take(move?: Move, trace?: Trace): OrProblem<Step> {
    const taken = takeStep(this.#game, this.position, move, this.#dice, trace);
    if (isLeft(taken)) return taken;
    this.position = taken.right.match;
    return right(taken.right.step);
  }
}

/** The state after these events alone. `visit` is called before each event and once after the last, with a draft that it is lent. */
export function foldEvents(
  game: Game,
  { state, setup }: Pick<Match, 'state' | 'setup'>,
  events: readonly GameEvent[],
  visit?: (state: unknown, coming: GameEvent | undefined) => void,
): unknown {
  return immer.produce(state, (draft: unknown) => {
    for (const event of events) {
      visit?.(draft, event);
      handlerOf(game, event.type)(draft, copy(event), setup);
    }
    visit?.(draft, undefined);
  });
}

/** The problem with a move that has a key which no move has. With a misspelt `step`, a late move would be taken. */
export function unknownKeyOfMove(move: Move | undefined): Problem | undefined {
  return move ? unknownKey(move, MOVE_KEYS, 'key of a move') : undefined;
}

/**
 * The pure reducer: one choice, or with no move one automatic step.
 * A refused move or a rule that throws is a `Left`, and changes nothing.
 */
export function step<T extends GameTypes>(
  game: Game<T>,
  match: Match<T>,
  move?: NoInfer<Move<T>>,
): OrProblem<{ match: Match<T>; events: readonly EventOf<T>[]; draws: readonly number[] }>;
export function step(
  game: Game,
  match: Match,
  move?: Move,
): OrProblem<{ match: Match; events: readonly GameEvent[]; draws: readonly number[] }> {
  const wrong = wrongGame(game) ?? unknownKeyOfMove(move);
  if (wrong) return left(wrong);
  if (match[CHANCE] === undefined)
    return left(badInput('only start and step make a match. To store a game, use save and load.'));
  const taken = takeStep(game, match, move);
  if (isLeft(taken)) return taken;
  const { events, draws } = taken.right.step;
  return right({ match: taken.right.match, events, draws });
}
