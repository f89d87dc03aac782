/** The law "Secrets are kept": a seat is given the same in a game and its twin, for as long as they differ only in what is hidden from it. */
import { diceOf, type DrawSource, scripted } from '../engine/dice.js';
import { whyFinal } from '../engine/final-steps.js';
import { gameOf, type Match, WAITING } from '../engine/match.js';
import { givenTo, tell } from '../engine/secrets.js';
import { noteStepUnderWay } from '../engine/step-under-way.js';
import { inputOf, moveOf, type Step, takeStep, type Transition } from '../engine/step.js';
import { unlessForbidden } from '../engine/why-not.js';
import { type JsonObject, sameJson } from '../json/json.js';
import { fieldOf, parsePath, type Path } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import { LAWS } from '../problem/law-names.js';
import { problemAt, unlessProblem } from '../problem/problem-error.js';
import type { Problem, TwinChange } from '../problem/problem.js';
import type { Fault, LawContext, PlayedGame } from './law.js';
import { firstDifference } from './repeating.js';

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
function areAlike(seat: number | null, one: Transition, other: Transition): boolean {
  const { secrets } = gameOf(one.before);
  const [hidden, hiddenInOther] = [one, other].map(({ after }) => {
    const paths = secrets!.hidden(after.state, seat, after.setup);
    if (Array.isArray(paths) && paths.every((path) => typeof path === 'string')) return paths as string[];
    throw new Error(`"secrets.hidden" must return a list of paths, such as ["deck.*"], and not ${quote(paths)}`);
  });
  const inBoth = hidden!.filter((path) => hiddenInOther!.includes(path)).map(parsePath);
  const revealed = ({ step }: Transition): unknown => [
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
  return sameOutside(one.after.state, other.after.state, inBoth) && sameJson(revealed(one), revealed(other));
}

/** The first thing that a seat is given otherwise in two steps, and the part of the game that gives it. */
function differenceFor(seat: number | null, one: Transition, other: Transition): Told | undefined {
  const [events, otherEvents] = [one, other].map((transition) => tell(transition, seat).events);
  if (!sameJson(events, otherEvents)) {
    const at = [...events!, undefined].findIndex((event, index) => !sameJson(event, otherEvents![index]));
    const { type } = events![at] ?? otherEvents![at]!;
    return { where: `the event ${firstDifference(events![at], otherEvents![at], [type])}`, part: 'redact' };
  }
  const where = firstDifference(givenTo(one.after, seat), givenTo(other.after, seat));
  return where === undefined ? undefined : { where, part: where.startsWith('view') ? 'view' : 'next' };
}

/** The same draws as in the game, but for the one that is changed. Any other difference ends the twin. Each is noted in `drawn`. */
function diceOfTwin({ step, draws }: Step, change: TwinChange, drawn: number[]): DrawSource {
  const dice = diceOf(scripted(draws));
  return {
    draw(min, max, stream) {
      const own = dice.draw(min, max, stream);
      const isChanged = step === change.step && drawn.length === change.draw && min < max;
      const value = isChanged ? min + ((own - min + 1 + (change.by % (max - min))) % (max - min + 1)) : own;
      drawn.push(value);
      return value;
    },
  };
}

/** The seat that could take this step back, once the automatic steps after it have been taken. */
function undoerOf({ transitions }: PlayedGame, { step, seat }: Step): number | undefined {
  for (let at = step - 1; at < transitions.length; at++) {
    const transition = transitions[at]!;
    if (whyFinal(transition)) return undefined;
    if (transition.after.next.kind !== 'auto') return seat;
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
export function playTwin(played: PlayedGame, change: TwinChange): TwinResult {
  const rest = played.transitions.slice(change.step - 1);
  const steps = played.transitions.slice(0, change.step - 1).map(({ step }) => step);
  let { before } = rest[0]!;
  const changer = change.draw === undefined ? rest[0]!.step.seat : undefined;
  const watchers = new Set([...before.seats.keys(), null].filter((seat) => seat !== changer));
  let counted = false;
  let differed = false;
  let undoer: number | undefined;
  for (const one of rest) {
    const { step } = one;
    const isChanged = step.step === change.step && change.draw === undefined;
    const move = isChanged ? { seat: changer!, decision: change.decision } : moveOf(step);
    const draws: number[] = [];
    const { setup } = before;
    noteStepUnderWay(() => ({ setup, step: step.step, script: [...steps.map(inputOf), { move, draws }] }));
    const other = unlessProblem(() =>
      takeStep(before, move && unlessForbidden(before, move), diceOfTwin(step, change, draws)),
    );
    noteStepUnderWay(undefined);
    if (!other) break;
    steps.push(other.step);
    if (step.seat !== undefined) undoer = differed ? undoerOf(played, step) : undefined;
    differed = !sameJson(one.after.state, other.after.state);
    try {
      for (const seat of watchers) {
        const alike = areAlike(seat, one, other);
        const where = (alike || seat === undoer) && differenceFor(seat, one, other);
        const isSecret = alike && differed;
        counted ||= isSecret;
        if (where && (isSecret || seat === undoer))
          return { steps, counted, problem: leakTo(seat, one.after, change, where, !isSecret) };
        if (where || !alike) watchers.delete(seat);
      }
    } catch (error) {
      return { steps, counted, problem: problemAt(step.step, error) };
    }
    before = other.after;
    // A sealed answer changes the state only when its rule goes on.
    if (watchers.size === 0 || (!differed && !before[WAITING])) break;
  }
  return { steps, counted };
}

/** Whether this game has the decision or the draw that is to be changed. */
function fitsGame({ step, draw }: TwinChange, { transitions }: PlayedGame): boolean {
  const changed = transitions[step - 1]?.step;
  return (draw === undefined ? changed?.seat : changed?.draws[draw]) !== undefined;
}

/** The problem of the first of the tool's twins that gives a secret away. */
export function findLeak(played: PlayedGame, { twins, onTwin }: LawContext): Fault {
  if (!twins || !gameOf(played.start).secrets) return undefined;
  for (const change of twins(played)) {
    if (!fitsGame(change, played)) continue;
    const { counted, problem } = playTwin(played, change);
    onTwin?.(counted);
    if (problem) return problem;
  }
  return undefined;
}
