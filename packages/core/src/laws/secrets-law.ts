/** The law "Secrets are kept": a seat is given the same in a game and its twin, for as long as they differ only in what is hidden from it. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game } from '../contract/game.js';
import { type Dice, diceOf, scripted } from '../engine/dice.js';
import { whyFinal } from '../engine/final-steps.js';
import { type Match, type StepResult, takeStep, WAITING } from '../engine/match.js';
import type { Trace } from '../engine/rule-caller.js';
import { moveOf, type Step } from '../engine/runner.js';
import { givenTo, tell } from '../engine/secrets.js';
import { type JsonObject, sameJson } from '../json/json.js';
import { fieldOf, parsePath, type Path } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import { problemAt } from '../problem/problem-error.js';
import type { Problem, TwinChange } from '../problem/problem.js';
import { firstDifference, LAWS } from './laws.js';
import { noteStepUnderWay } from './step-under-way.js';

/** A game that has been played: the start and the match after each step, and those steps. */
export interface PlayedGame {
  readonly matches: readonly Match[];
  readonly steps: readonly Step[];
}

/** How a twin went. It has `counted` if for some seat it differed in something hidden, and in nothing else. */
export interface TwinResult {
  readonly steps: readonly Step[];
  readonly counted: boolean;
  readonly problem?: Problem;
}

interface Told {
  readonly where: string;
  readonly part: 'redact' | 'view' | 'next';
}

const MENDS: Readonly<Record<Told['part'], string>> = {
  redact: 'Hide it in "redact". If it is told on purpose, say so in "secrets.reveals".',
  view: 'Leave it out of "view". If an event tells it on purpose, say so in "secrets.reveals".',
  next: 'Who is asked, and what they may choose, must not depend on what they cannot know.',
};

/** A step with the matches on both sides of it. */
type Taken = StepResult & { readonly before: Match };

/** Whether two values are equal, apart from these paths. Their first `depth` keys have led here. */
function sameOutside(a: unknown, b: unknown, hidden: readonly Path[], depth: number = 0): boolean {
  if (a === b || hidden.some((path) => path.length === depth)) return true;
  if (hidden.length === 0 || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return sameJson(a, b);
  const keys = Object.keys(a);
  const isSame = (key: string): boolean => {
    const [one, other] = [(a as JsonObject)[key], (b as JsonObject)[key]];
    const within = (): Path[] => hidden.filter((path) => path[depth] === '*' || path[depth] === key);
    return Object.hasOwn(b, key) && (one === other || sameOutside(one, other, within(), depth + 1));
  };
  return keys.length === Object.keys(b).length && keys.every(isSame);
}

/** Whether the seat has no right to tell the two steps apart. How a game ends is open to all. */
function areAlike({ secrets }: Game, seat: number | null, one: Taken, other: Taken): boolean {
  const [hidden, hiddenInOther] = [one, other].map(({ match }) => {
    const paths = secrets!.hidden(match.state, seat, match.setup);
    if (Array.isArray(paths) && paths.every((path) => typeof path === 'string')) return paths as string[];
    throw new Error(`"secrets.hidden" must return a list of paths, such as ["deck.*"], and not ${quote(paths)}`);
  });
  const inBoth = hidden!.filter((path) => hiddenInOther!.includes(path)).map(parsePath);
  const revealed = ({ step }: Taken): unknown => [
    step.outcome ?? null,
    step.events.flatMap((event): unknown[] => {
      const told = secrets!.reveals?.(event, seat);
      return Array.isArray(told)
        ? [[event.type, ...told.map((field: string) => fieldOf(event, field))]]
        : told
          ? [event]
          : [];
    }),
  ];
  return sameOutside(one.match.state, other.match.state, inBoth) && sameJson(revealed(one), revealed(other));
}

/** The first thing that a seat is given otherwise in two steps, and the part of the game that gives it. */
function differenceFor(game: Game, seat: number | null, one: Taken, other: Taken): Told | undefined {
  const [events, otherEvents] = [one, other].map(({ before, step }) => tell(game, before, step, seat).events);
  if (!sameJson(events, otherEvents)) {
    const at = [...events!, undefined].findIndex((event, index) => !sameJson(event, otherEvents![index]));
    const { type } = events![at] ?? otherEvents![at]!;
    return { where: `the event ${firstDifference(events![at], otherEvents![at], [type])}`, part: 'redact' };
  }
  const where = firstDifference(givenTo(game, one.match, seat), givenTo(game, other.match, seat));
  return where === undefined ? undefined : { where, part: where.startsWith('view') ? 'view' : 'next' };
}

/** The same draws as in the game, but for the one that is changed. Any other difference ends the twin. */
function diceOfTwin({ step, draws }: Step, change: TwinChange): Dice {
  const dice = diceOf(scripted(draws));
  let drawn = 0;
  const draw: Dice['draw'] = (min, max, stream) => {
    const value = dice.draw(min, max, stream);
    if (step !== change.step || drawn++ !== change.draw || min === max) return value;
    return min + ((value - min + 1 + (change.by % (max - min))) % (max - min + 1));
  };
  return { draw, save: () => dice.save() };
}

/** The seat that could take this step back, once the automatic steps after it have been taken. */
function undoerOf(game: Game, { matches, steps }: PlayedGame, { step: number, seat }: Step): number | undefined {
  for (let at = number; at <= steps.length; at++) {
    const match = matches[at]!;
    if (whyFinal(game, matches[at - 1]!, { match, step: steps[at - 1]! })) return undefined;
    if (match.next.kind !== 'auto') return seat;
  }
  return undefined;
}

function leakTo(
  seat: number | null,
  { step, seats }: Match,
  change: TwinChange,
  { where, part }: Told,
  byUndo: boolean,
): Problem {
  const who = seat === null ? 'an onlooker' : `${seats[seat]!.name} (seat ${seat})`;
  const twin = `a twin with another ${change.draw === undefined ? 'decision' : 'draw'} in step ${change.step}`;
  const cause = byUndo
    ? `${who} may undo this step, and has learnt from it what was hidden: it can now tell this game from ${twin} (${where}). Leave an event of this step out of "undoable".`
    : `${who} can tell this game from ${twin}, though they differ only in what is hidden from it (${where}). ${MENDS[part]}`;
  return { kind: 'brokeLaw', law: LAWS.secrets, step, cause, leak: { seat, change } };
}

/** Plays the twin of a game for as long as some seat must not be able to tell them apart. */
export function playTwin(game: Game, played: PlayedGame, change: TwinChange): TwinResult {
  const steps = played.steps.slice(0, change.step - 1);
  let before = played.matches[change.step - 1]!;
  const changer = change.draw === undefined ? played.steps[change.step - 1]!.seat : undefined;
  const watchers = new Set([...before.seats.keys(), null].filter((seat) => seat !== changer));
  let [counted, differed] = [false, false];
  let undoer: number | undefined;
  for (const step of played.steps.slice(change.step - 1)) {
    const move =
      step.step === change.step && change.draw === undefined
        ? { seat: changer!, decision: change.decision }
        : moveOf(step);
    const trace: Trace = { drawn: [], events: [] };
    noteStepUnderWay(() => {
      const earlier = steps.map((taken) => ({ move: moveOf(taken), draws: taken.draws }));
      const script = [...earlier, { move, draws: trace.drawn.map(({ value }) => value) }];
      return { setup: before.setup, step: step.step, script };
    });
    const taken = takeStep(game, before, move, diceOfTwin(step, change), trace);
    noteStepUnderWay(undefined);
    if (isLeft(taken)) return { steps, counted };
    const one = { before: played.matches[step.step - 1]!, match: played.matches[step.step]!, step };
    const other = { ...taken.right, before };
    steps.push(other.step);
    if (step.seat !== undefined) undoer = differed ? undoerOf(game, played, step) : undefined;
    differed = !sameJson(one.match.state, other.match.state);
    try {
      for (const seat of watchers) {
        const alike = areAlike(game, seat, one, other);
        const where = (alike || seat === undoer) && differenceFor(game, seat, one, other);
        const isSecret = alike && differed;
        counted ||= isSecret;
        if (where && (isSecret || seat === undoer))
          return { steps, counted, problem: leakTo(seat, one.match, change, where, !isSecret) };
        if (where || !alike) watchers.delete(seat);
      }
    } catch (error) {
      return { steps, counted, problem: problemAt(step.step, error) };
    }
    before = other.match;
    // A sealed answer changes the state only when its rule goes on.
    if (watchers.size === 0 || (!differed && !before[WAITING])) break;
  }
  return { steps, counted };
}

/** Whether this game has the decision or the draw that is to be changed. */
export function fitsGame({ step, draw }: TwinChange, { steps }: PlayedGame): boolean {
  const changed = steps[step - 1];
  return (draw === undefined ? changed?.seat : changed?.draws[draw]) !== undefined;
}
