/** The law "Secrets are kept": a seat is sent the same in a game and its twin, for as long as they differ only in what is hidden from it. */
import { diceOf, type DrawSource, scripted } from '../engine/dice.js';
import { whyFinal } from '../engine/final-steps.js';
import { gameOf, type Match, WAITING } from '../engine/match.js';
import { noteStepUnderWay } from '../engine/step-under-way.js';
import { inputOf, moveOf, type Step, takeStep, type Transition } from '../engine/step.js';
import { unlessForbidden } from '../engine/why-not.js';
import { hash } from '../json/hash.js';
import { sameJson } from '../json/json.js';
import { LAWS } from '../problem/law-names.js';
import { problemAt, unlessProblem } from '../problem/problem-error.js';
import type { Problem, TwinChange } from '../problem/problem.js';
import { atQuestion, TwinMoment } from './alike.js';
import type { Fault, LawContext, PlayedGame, TwinResult } from './law.js';
import { differenceFor, type Told } from './sent-to-a-seat.js';

const MENDS: Readonly<Record<Told['part'], string>> = {
  redact: 'Hide it in "redact". If it is told on purpose, say so in "secrets.reveals".',
  view: 'Leave it out of "view". If an event tells it on purpose, say so in "secrets.reveals".',
  order: 'Sort the keys, or write them in a fixed order.',
  next: 'Who is asked, and what they may choose, must not depend on what they cannot know.',
  question:
    'Ask in both, even if there is only one answer. If it is told on purpose, first emit an event that "secrets.reveals" names.',
  canUndo: 'Whether a step has a draw, or an event that is not "undoable", must not depend on what is hidden.',
};

/** The same draws as in the game, but for those that are changed. Any other difference ends the twin. Each is noted in `drawn`. */
function diceOfTwin({ step, draws }: Step, change: TwinChange, drawn: number[]): DrawSource {
  const dice = diceOf(scripted(draws));
  return {
    draw(min, max, stream) {
      let value = dice.draw(min, max, stream);
      if (step === change.step && change.draw !== undefined && min < max) {
        const later = drawn.length - change.draw;
        if (later === 0) value = min + ((value - min + 1 + (change.by % (max - min))) % (max - min + 1));
        else if (later > 0 && later <= (change.more ?? 0))
          value = min + (hash(`${later}`, change.by) % (max - min + 1));
      }
      drawn.push(value);
      return value;
    },
  };
}

/** The seat that may undo after a step, given the one that might before it. */
function undoerAfter(before: number | undefined, transition: Transition): number | undefined {
  return whyFinal(transition) ? undefined : (transition.step.seat ?? before);
}

/** The seat that may undo after so many steps of the game. */
function undoerAt({ transitions }: PlayedGame, steps: number): number | undefined {
  let decided = steps - 1;
  while (decided > 0 && transitions[decided]!.step.seat === undefined) decided--;
  return transitions.slice(Math.max(decided, 0), steps).reduce<number | undefined>(undoerAfter, undefined);
}

/** The seat that could take this step back, once the automatic steps after it have been taken. */
function undoerOf(played: PlayedGame, { step }: Step): number | undefined {
  let settled = step;
  while (played.transitions[settled - 1]?.after.next.kind === 'auto') settled++;
  return settled > played.transitions.length ? undefined : undoerAt(played, settled);
}

/** Whether two matches are in an `askAll` that has had different answers. */
function differInSealed(one: Match, other: Match): boolean {
  const [given, otherGiven] = [one[WAITING]?.question.given, other[WAITING]?.question.given];
  return Boolean(given?.length && otherGiven?.length) && !sameJson(given, otherGiven);
}

function leakTo(
  seat: number | null,
  { step, seats }: Match,
  change: TwinChange,
  { where, part }: Told,
  byUndo: boolean = false,
): Problem {
  const who = seat === null ? 'an onlooker' : `${seats[seat]!.name} (seat ${seat})`;
  const changed = change.draw === undefined ? 'decision' : change.more ? 'shuffle' : 'draw';
  const twin = `a twin with another ${changed} in step ${change.step}`;
  const cause = byUndo
    ? `${who} may undo this step, and has learnt from it what was hidden: it can now tell this game from ${twin} (${where}). Leave an event of this step out of "undoable".`
    : `${who} can tell this game from ${twin}, though they differ only in what is hidden from it (${where}). ${MENDS[part]}`;
  return { kind: 'brokeLaw', law: LAWS.secrets, step, cause, leak: { seat, change } };
}

/** A game and its twin, compared step by step for each seat that has had no right to tell them apart. */
class TwinWatch {
  readonly tested = new Set<string>();
  countedTo = 0;
  readonly #played: PlayedGame;
  readonly #change: TwinChange;
  readonly #watchers: Set<number | null>;
  /** Who may undo now, in the game and in the twin. */
  #undoers: (number | undefined)[];
  /** The seat that has decided while the games differed, and may take that back. */
  #peeker: number | undefined;
  #differ = false;

  constructor(played: PlayedGame, change: TwinChange, changer: number | undefined) {
    const undoer = undoerAt(played, change.step - 1);
    this.#played = played;
    this.#change = change;
    this.#watchers = new Set([...played.start.seats.keys(), null].filter((seat) => seat !== changer));
    this.#undoers = [undoer, undoer];
  }

  /** Whether anything may still be given away. A rule that waits may hold a difference that the state does not show yet. */
  goesOn(twin: Match): boolean {
    return this.#watchers.size > 0 && (this.#differ || twin[WAITING] !== null);
  }

  /** The leak in the next step of both games, if there is one. */
  compare(one: Transition, other: Transition): Problem | undefined {
    if (one.step.seat !== undefined) this.#peeker = this.#differ ? undoerOf(this.#played, one.step) : undefined;
    this.#undoers = [undoerAfter(this.#undoers[0], one), undoerAfter(this.#undoers[1], other)];
    const now = new TwinMoment(one, other);
    const asked = atQuestion(one, other);
    this.#differ = now.differs || differInSealed(one.after, other.after);
    for (const seat of this.#watchers) {
      const hidden = now.hiddenDifferences(seat);
      const told = (hidden || seat === this.#peeker) && differenceFor(seat, one, other, this.#undoers);
      if (hidden && this.#differ) {
        this.#count(one.step, hidden);
        if (told) return leakTo(seat, one.after, this.#change, told);
      }
      const hiddenThen = !hidden && asked?.moment.differs && asked.moment.hiddenDifferences(seat);
      if (hiddenThen) {
        this.#count(one.step, hiddenThen);
        return leakTo(seat, one.after, this.#change, { where: asked.where, part: 'question' });
      }
      if (told && seat === this.#peeker) return leakTo(seat, one.after, this.#change, told, true);
      if (told || !hidden) this.#watchers.delete(seat);
    }
    return undefined;
  }

  #count({ step }: Step, paths: readonly string[]): void {
    this.countedTo = step;
    for (const path of paths) this.tested.add(path);
  }
}

/** Plays the twin of a game for as long as some seat must not be able to tell them apart, and at most to step `to`. */
export function playTwin(played: PlayedGame, change: TwinChange, to: number = Infinity): TwinResult {
  const { transitions } = played;
  const first = transitions[change.step - 1]!;
  const changer = change.draw === undefined ? first.step.seat : undefined;
  const watch = new TwinWatch(played, change, changer);
  const steps: Step[] = [];
  const soFar = (): Step[] => [...transitions.slice(0, change.step - 1).map(({ step }) => step), ...steps];
  let { before } = first;
  let problem: Problem | undefined;
  for (const one of transitions.slice(change.step - 1, to)) {
    const { step } = one;
    const move =
      one === first && change.draw === undefined ? { seat: changer!, decision: change.decision } : moveOf(step);
    const draws: number[] = [];
    const { setup } = before;
    noteStepUnderWay(() => ({ setup, step: step.step, script: [...soFar().map(inputOf), { move, draws }] }));
    const other = unlessProblem(() =>
      takeStep(before, move && unlessForbidden(before, move), diceOfTwin(step, change, draws)),
    );
    noteStepUnderWay(undefined);
    if (!other) break;
    steps.push(other.step);
    try {
      problem = watch.compare(one, other);
    } catch (error) {
      problem = problemAt(step.step, error);
    }
    before = other.after;
    if (problem || !watch.goesOn(before)) break;
  }
  return { steps, countedTo: watch.countedTo, tested: watch.tested, problem };
}

/** Whether this game has the decision or the draw that is to be changed. */
function fitsGame({ step, draw }: TwinChange, { transitions }: PlayedGame): boolean {
  const changed = transitions[step - 1]?.step;
  return (draw === undefined ? changed?.seat : changed?.draws[draw]) !== undefined;
}

/** The problem of the first of the tool's twins that gives a secret away. */
export function findLeak(played: PlayedGame, { twins, onTwin }: LawContext): Fault {
  if (!twins || !gameOf(played.start).secrets) return undefined;
  for (const { to, ...change } of twins(played)) {
    if (!fitsGame(change, played)) continue;
    const result = playTwin(played, change, to);
    onTwin?.(result);
    if (result.problem) return result.problem;
  }
  return undefined;
}
