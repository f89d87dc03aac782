/** Takes a game's steps, and asks every law of each. */
import { isLeft } from 'fp-ts/lib/Either.js';
import { produce } from 'immer';
import type { Game, GameTypes, StateOf } from '../contract/game.js';
import { type Dice, diceOf, scripted } from '../engine/dice.js';
import { CHANCE, type Match, startParsed, type StepResult, takeStep } from '../engine/match.js';
import { applyEvent, type Move, problemAt, type Step, type Trace } from '../engine/rules.js';
import { inPlaceRunner, type Runner } from '../engine/runner.js';
import { openSetup, tell, viewOf } from '../engine/secrets.js';
import { sameJson } from '../json/json.js';
import { differences, type Path } from '../json/paths.js';
import { quote } from '../problem/format-problem.js';
import type { Problem } from '../problem/problem.js';
import { badNext, broke, brokenInvariant, brokenProperty, LAWS, notPlainJson, sharedLabel } from './laws.js';

/** A step that was tried. It has a `step` unless it threw, and a `problem` if anything is wrong. */
export interface Attempt<T extends GameTypes = GameTypes> {
  readonly move: Move<T> | undefined;
  readonly draws: readonly number[];
  readonly step?: Step<T> | undefined;
  readonly problem?: Problem | undefined;
}

/** Whether a try succeeds so often in a row that chance from outside the game cannot be the reason. */
export function everyTime(succeeds: () => boolean): boolean {
  return Array.from({ length: 20 }).every(succeeds);
}

const OUTSIDE = 'Look for Math.random, the clock, or a variable in the module.';

/** How much is asked. Without `comparing`, the laws that take each step several times over are left out. */
export interface LawOptions {
  readonly comparing: boolean;
  /** Whether `view`, `redact`, `describe` and `render` are called too, to see that they do not throw. */
  readonly showing: boolean;
}

function firstDifference(a: unknown, b: unknown, path: Path): string | undefined {
  if (sameJson(a, b)) return undefined;
  const [first] = differences(a, b, path);
  return first && `${first.path}: ${quote(first.a)} against ${quote(first.b)}`;
}

/** Follows one game. After a problem it is of no more use. */
export class LawChecker<T extends GameTypes> {
  match: Match<T>;
  readonly #game: Game<T>;
  readonly #options: LawOptions;
  /** It lives through the whole game, since an object in two places does its harm only in a later step. */
  readonly #inPlace: Runner<T> | undefined;
  #replayed: Dice = diceOf(scripted([]));

  constructor(game: Game<T>, start: Match<T>, options: LawOptions) {
    this.match = start;
    this.#game = game;
    this.#options = options;
    const sameDraws = {
      draw: (min: number, max: number) => this.#replayed.draw(min, max, ''),
      save: () => start[CHANCE],
    };
    this.#inPlace = options.comparing ? inPlaceRunner(game, start, sameDraws) : undefined;
  }

  /** The law that step 0 breaks. */
  checkStart(): Problem | undefined {
    const { match } = this;
    return (
      this.#unplayable(match, undefined) ??
      this.#startsOtherwise() ??
      notPlainJson(match, []) ??
      brokenInvariant(this.#game, match)
    );
  }

  /** Takes a step, and asks the laws in their order, the game's own last. */
  take(move: Move<T> | undefined, dice: Dice): Attempt<T> {
    const game = this.#game;
    const before = this.match;
    const trace: Trace<T> = { drawn: [], events: [] };
    const result = takeStep(game, before, move, dice, trace);
    if (isLeft(result)) return { move, draws: trace.drawn.map(({ value }) => value), problem: result.left };
    const taken = result.right;
    const { match, step } = taken;
    this.match = match;
    const problem =
      this.#unplayable(match, { before, step }) ??
      (this.#options.comparing ? this.#compare(before, move, taken) : notPlainJson(match, step.events, before)) ??
      brokenInvariant(game, match) ??
      brokenProperty(game, before, taken, trace.drawn);
    return { move, draws: step.draws, step, problem };
  }

  #unplayable(match: Match<T>, last: { before: Match<T>; step: Step<T> } | undefined): Problem | undefined {
    try {
      if (this.#options.showing) show(this.#game, match, last);
    } catch (error) {
      return problemAt(match.step, error);
    }
    return badNext(match) ?? sharedLabel(this.#game, match);
  }

  #startsOtherwise(): Problem | undefined {
    const { setup, state, next, seats } = this.match;
    const again = startParsed(this.#game, setup, this.match[CHANCE]);
    const same =
      !isLeft(again) && sameJson([state, next, seats], [again.right.state, again.right.next, again.right.seats]);
    return same ? undefined : broke(LAWS.deterministic, 0, `one setup gave two different starts. ${OUTSIDE}`);
  }

  #compare(before: Match<T>, move: Move<T> | undefined, taken: StepResult<T>): Problem | undefined {
    const { match, step } = taken;
    const repeats = (): boolean => {
      const again = takeStep(this.#game, before, move, diceOf(scripted(step.draws)));
      return (
        !isLeft(again) &&
        sameJson([step, match.state, match.next], [again.right.step, again.right.match.state, again.right.match.next])
      );
    };
    const problem = repeats()
      ? (notPlainJson(match, step.events, before) ??
        this.#notItsEvents(before, taken) ??
        this.#differsInPlace(move, taken))
      : false;
    if (problem === undefined || (problem && everyTime(repeats))) return problem;
    return broke(LAWS.deterministic, step.step, `the same step, with the same draws, went two ways. ${OUTSIDE}`);
  }

  #notItsEvents({ state, setup }: Match<T>, { match, step }: StepResult<T>): Problem | undefined {
    let where: string | undefined;
    try {
      const folded = produce(state, (draft: StateOf<T>) => {
        for (const event of step.events) applyEvent(this.#game, draft, event, setup);
      });
      where = firstDifference(match.state, folded, ['state']);
    } catch (error) {
      where = `folding them threw ${String(error)}`;
    }
    return where
      ? broke(
          LAWS.stateIsEvents,
          step.step,
          `the rule and its events alone leave different states (${where}). Change the state only in "evolve", and emit a new object each time.`,
        )
      : undefined;
  }

  #differsInPlace(move: Move<T> | undefined, { match, step }: StepResult<T>): Problem | undefined {
    this.#replayed = diceOf(scripted(step.draws));
    const taken = this.#inPlace!.take(move);
    const where = isLeft(taken)
      ? 'in place it fails'
      : (firstDifference(step, taken.right, ['step']) ??
        firstDifference(match.state, this.#inPlace!.position().state, ['state']));
    return where
      ? broke(
          LAWS.runnersAgree,
          step.step,
          `the step goes otherwise in place (${where}). Look for one object that is in the state twice, or in the setup too.`,
        )
      : undefined;
  }
}

/** Calls everything that shows a game, for each seat and for an onlooker. */
function show<T extends GameTypes>(
  game: Game<T>,
  { state, setup, seats }: Match<T>,
  last: { before: Match<T>; step: Step<T> } | undefined,
): void {
  for (const seat of game.view ? [null, ...seats.keys()] : [null]) {
    const view = viewOf(game, { state, setup }, seat);
    game.render?.(view, openSetup(game, setup));
    for (const told of last ? tell(game, last.before, last.step, seat).events : [])
      game.describe?.(told, openSetup(game, setup));
  }
}
