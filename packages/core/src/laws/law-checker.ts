/** Takes a game's steps, and asks the laws of each. A new law of one step is written in `laws.ts`, and asked here. */
import { isLeft } from 'fp-ts/lib/Either.js';
import type { Game, GameEvent } from '../contract/game.js';
import type { Move } from '../engine/choices.js';
import { type Dice, diceOf, scripted } from '../engine/dice.js';
import { FastRunner } from '../engine/fast-runner.js';
import { CHANCE, foldEvents, PureRunner, type Match, startParsed, type StepResult, takeStep } from '../engine/match.js';
import type { Trace } from '../engine/rule-caller.js';
import type { Runner, Step, StepInput } from '../engine/runner.js';
import { openSetup, tell, viewOf } from '../engine/secrets.js';
import { pictureOf, renderMatch } from '../engine/show.js';
import { sameJson } from '../json/json.js';
import { formatCause } from '../problem/format-problem.js';
import { callAtStep, catchProblem, problemAt, unwrap } from '../problem/problem-error.js';
import type { OrProblem, Problem } from '../problem/problem.js';
import {
  badNext,
  brokenInvariant,
  brokenLaw,
  brokenProperty,
  firstDifference,
  LAWS,
  notPlainJson,
  sharedLabel,
} from './laws.js';
import { goesOtherwise, startsOtherwise } from './same-as-before.js';

/** A step that was tried. It has a `step` unless it threw. */
export interface Attempt extends StepInput {
  readonly step?: Step | undefined;
}

/** Whether a try succeeds so often in a row that chance from outside the game cannot be the reason. */
export function everyTime(succeeds: () => boolean): boolean {
  return Array.from({ length: 20 }).every(succeeds);
}

const OUTSIDE = 'Look for Math.random, the clock, or a variable in the module.';

/** How much is asked. */
export interface LawOptions {
  /** `play`: what playing notices. `step`: every law of one step. `compare`: also those that take each step again. */
  readonly level: 'play' | 'step' | 'compare';
  /** Whether `view`, `redact`, `describe`, `render` and `picture` are called after this step, to see that they do not throw. */
  readonly shows?: ((match: Match, events: readonly GameEvent[]) => boolean) | undefined;
}

/** A pure runner. A step that breaks a law is still taken: look at `problem` after each, and before the first. */
export class LawChecker implements Runner<Match> {
  /** The law that the last step broke, or the start. */
  problem: Problem | undefined;
  last: Attempt | undefined;
  readonly #game: Game;
  readonly #options: LawOptions;
  readonly #runner: PureRunner;
  /** It lives through the whole game, since an object in two places does its harm only in a later step. */
  #inPlace: FastRunner | undefined;
  #sameDraws: Dice = diceOf(scripted([]));

  constructor(game: Game, start: Match, options: LawOptions, dice?: Dice) {
    this.#game = game;
    this.#options = options;
    this.#runner = new PureRunner(game, start, dice);
    this.problem =
      options.level === 'play'
        ? badNext(start)
        : (this.#unplayable(undefined) ??
          this.#startDiffers() ??
          notPlainJson(start, []) ??
          brokenInvariant(game, start) ??
          startsOtherwise(game, start));
  }

  get position(): Match {
    return this.#runner.position;
  }

  take(move?: Move): OrProblem<Step> {
    const before = this.position;
    const trace: Trace = { drawn: [], events: [] };
    const taken = this.#runner.take(move, trace);
    const step = isLeft(taken) ? undefined : taken.right;
    this.last = { move, draws: step?.draws ?? trace.drawn.map(({ value }) => value), step };
    this.problem = isLeft(taken) ? taken.left : this.#firstBroken(before, move, taken.right, trace);
    return taken;
  }

  /** Asks the laws in their order, the game's own after the built-in ones. */
  #firstBroken(before: Match, move: Move | undefined, step: Step, { drawn }: Trace): Problem | undefined {
    const { level } = this.#options;
    const match = this.position;
    if (level === 'play') return badNext(match);
    return (
      this.#unplayable({ before, step }) ??
      (level === 'compare' ? this.#compare(before, move, { match, step }) : notPlainJson(match, step.events, before)) ??
      brokenInvariant(this.#game, match) ??
      brokenProperty(this.#game, before, { match, step }, drawn) ??
      goesOtherwise(this.#game, before, { match, step }, drawn)
    );
  }

  #unplayable(last: { before: Match; step: Step } | undefined): Problem | undefined {
    const match = this.position;
    try {
      if (this.#options.shows?.(match, last?.step.events ?? [])) show(this.#game, match, last);
    } catch (error) {
      return problemAt(match.step, error);
    }
    return badNext(match) ?? sharedLabel(this.#game, match);
  }

  #startDiffers(): Problem | undefined {
    const { setup, state, next, seats } = this.position;
    const again = startParsed(this.#game, setup, this.position[CHANCE]);
    const same =
      !isLeft(again) && sameJson([state, next, seats], [again.right.state, again.right.next, again.right.seats]);
    return same ? undefined : brokenLaw(LAWS.deterministic, 0, `one setup gave two different starts. ${OUTSIDE}`);
  }

  #compare(before: Match, move: Move | undefined, taken: StepResult): Problem | undefined {
    const { match, step } = taken;
    const repeats = (): boolean => {
      const again = takeStep(this.#game, before, move, diceOf(scripted(step.draws)));
      return (
        !isLeft(again) &&
        sameJson([step, match.state, match.next], [again.right.step, again.right.match.state, again.right.match.next])
      );
    };
    if (repeats()) {
      const problem =
        notPlainJson(match, step.events, before) ??
        this.#differsFromEvents(before, taken) ??
        (this.#game.inPlace ? this.#differsInPlace(before, move, taken) : undefined);
      if (!problem || everyTime(repeats)) return problem;
    }
    return brokenLaw(LAWS.deterministic, step.step, `the same step, with the same draws, went two ways. ${OUTSIDE}`);
  }

  #differsFromEvents(before: Match, { match, step }: StepResult): Problem | undefined {
    let where: string | undefined;
    try {
      where = firstDifference(match.state, foldEvents(this.#game, before, step.events), ['state']);
    } catch (error) {
      where = `folding them threw ${String(error)}`;
    }
    if (!where) return undefined;
    const mend = 'Change the state only in "evolve", and emit a new object each time.';
    return brokenLaw(
      LAWS.stateIsEvents,
      step.step,
      `the rule and its events alone leave different states (${where}). ${mend}`,
    );
  }

  #differsInPlace(before: Match, move: Move | undefined, { match, step }: StepResult): Problem | undefined {
    this.#sameDraws = diceOf(scripted(step.draws));
    const taken = catchProblem(() => {
      const dice = { draw: (min: number, max: number) => this.#sameDraws.draw(min, max, '') };
      this.#inPlace ??= callAtStep(step.step, () => new FastRunner(this.#game).from(before, dice));
      return unwrap(this.#inPlace.take(move));
    });
    const where = isLeft(taken)
      ? formatCause(taken.left)
      : (firstDifference(step, taken.right, ['step']) ??
        firstDifference(match.next, this.#inPlace!.next, ['next']) ??
        firstDifference(match.state, this.#inPlace!.state, ['state']));
    if (!where) return undefined;
    const mend = 'Look for one object that is in the state twice, or in the setup too. Or leave out "inPlace".';
    return brokenLaw(LAWS.runnersAgree, step.step, `the step goes otherwise in place (${where}). ${mend}`);
  }
}

/** Calls everything that shows a game, for each seat and for an onlooker. */
function show(game: Game, match: Match, last: { before: Match; step: Step } | undefined): void {
  const { setup, seats } = match;
  for (const seat of game.view || game.picture ? [null, ...seats.keys()] : [null]) {
    viewOf(game, match, seat);
    renderMatch(game, match, seat);
    pictureOf(game, match, seat);
    for (const told of last ? tell(game, last.before, last.step, seat).events : [])
      game.describe?.(told, openSetup(game, setup));
  }
}
