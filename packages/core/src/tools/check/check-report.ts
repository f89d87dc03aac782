import { assertSeating, type Seating } from '../../bots/bots.js';
import type { Game } from '../../contract/game.js';
import { LAWS } from '../../problem/law-names.js';
import { type Failure, inOrderOfLaws } from '../failure.js';
import type { FullCheckOptions } from './check-options.js';
import { type HiddenPaths, noteHiddenPath } from './hidden-paths.js';
import type { Reached } from './sometimes.js';

/**
 * What `check` found. After a call that did not return, the lists of what never happened are empty.
 *
 * `check --json` gives a file's name for each record's text, or null if it could not be written. It adds `neverRun`, with
 * `{ file, line, endLine }` for each place in the game's own files that never ran, and after Ctrl-C `interrupted`.
 */
export interface CheckReport {
  /** Whether no law was found broken. What went untested is in the other fields. */
  readonly ok: boolean;
  /** For each law that was broken, the shortest game found. */
  readonly failures: readonly FoundFailure[];
  /** For each of the game's `sometimes` that was reached, the shortest game found in which it happens. */
  readonly reached: readonly Reached[];
  /** The names of the other `sometimes`. That does not prove them impossible. */
  readonly neverReached: readonly string[];
  /** The types in `evolve` that no run emitted: the rules behind them went untested. */
  readonly neverEmitted: readonly string[];
  /** The paths of `secrets.hidden` that were in no state, with `*` for each number. They may be misspelt. */
  readonly neverHidden: readonly string[];
  /** The paths of `secrets.hidden` at which no twin differed, written likewise. A leak of these would not have been seen. */
  readonly neverTested: readonly string[];
  /** Whether the game has a `view` and no `secrets`, so that nothing has looked for leaks. */
  readonly secretsUntested: boolean;
  /** The number of random runs. */
  readonly runs: number;
  /** The runs that came to the game's end. */
  readonly finished: number;
  /** The runs, if there are any, that stopped where sampling found no decision that `whyNot` allows. There may still be one. */
  readonly noneAllowed?: number;
  /** The steps that the runs took and that broke no law, without those of shrinking. */
  readonly steps: number;
  /** The steps of the guided search. */
  readonly searchSteps: number;
  /** The twins that differed from their game only in something hidden. With none, the `secrets` went untested. */
  readonly twins: number;
  /** The seed that gives this report again. */
  readonly seed: string;
}

/** A failure that `check` has found and shrunk. */
export interface FoundFailure extends Failure {
  /** The number of steps before it was shrunk. */
  readonly foundAt: number;
}

/** What one part of a check found. */
export interface PartReport extends Record<
  'runs' | 'finished' | 'steps' | 'searchSteps' | 'twins' | 'noneAllowed' | 'mostSeats',
  number
> {
  readonly failures: FoundFailure[];
  readonly reached: Reached[];
  readonly emitted: Set<string>;
  readonly hidden: HiddenPaths;
  /** Those of the hidden paths at which a twin has differed. */
  readonly tested: Set<string>;
}

/** The report of a part that has found nothing yet. */
export function emptyPartReport(): PartReport {
  const sums = { runs: 0, finished: 0, steps: 0, searchSteps: 0, twins: 0, noneAllowed: 0, mostSeats: 0 };
  return { ...sums, failures: [], reached: [], emitted: new Set(), hidden: new Map(), tested: new Set() };
}

/** The laws that earlier parts have games for. A later part need not shrink its own. */
export interface FoundBefore {
  readonly laws: readonly string[];
}

/** Adds up the parts of a check, in their order. Of two games for one law, the first is kept. */
export class CheckTally {
  readonly #game: Game;
  readonly #options: FullCheckOptions;
  readonly #failures = new Map<string, FoundFailure>();
  readonly #reached = new Map<string, Reached>();
  readonly #neverEmitted: Set<string>;
  readonly #hidden: HiddenPaths = new Map();
  readonly #tested = new Set<string>();
  readonly #sums = { runs: 0, finished: 0, steps: 0, searchSteps: 0, twins: 0 };
  #noneAllowed = 0;
  #mostSeats = 0;

  constructor(game: Game, options: FullCheckOptions) {
    this.#game = game;
    this.#options = options;
    this.#neverEmitted = new Set(Object.keys(game.evolve));
  }

  get known(): FoundBefore {
    return { laws: [...this.#failures.keys()] };
  }

  /** Whether the parts after these are to be left out. */
  get isDone(): boolean {
    return this.#failures.has(LAWS.returns) || (this.#options.bail === true && this.#failures.size > 0);
  }

  /** Adds the next part, and gives those of its failures that are new. */
  add(part: PartReport): FoundFailure[] {
    const sums = this.#sums;
    for (const key of Object.keys(sums) as (keyof typeof sums)[]) sums[key] += part[key];
    this.#noneAllowed += part.noneAllowed;
    this.#mostSeats = Math.max(this.#mostSeats, part.mostSeats);
    for (const type of part.emitted) this.#neverEmitted.delete(type);
    for (const [path, found] of part.hidden) noteHiddenPath(this.#hidden, path, found);
    for (const path of part.tested) this.#tested.add(path);
    for (const reached of part.reached)
      if (reached.steps < (this.#reached.get(reached.name)?.steps ?? Infinity))
        this.#reached.set(reached.name, reached);
    const failures = part.failures.filter(({ law }) => !this.#failures.has(law));
    for (const failure of failures) this.#failures.set(failure.law, failure);
    return failures;
  }

  /** The report so far. It throws if one of the `bots` has had no seat: random setups differ in their seats, so that is known only now. */
  report(bots: Seating | undefined): CheckReport {
    if (this.#failures.size === 0 && this.#sums.runs > 0) assertSeating(bots, this.#mostSeats);
    const names = Object.keys(this.#game.sometimes ?? {});
    // What a call had done before it hung is lost, so nothing is then known never to have happened.
    const ifKnown = (never: string[]): string[] => (this.#failures.has(LAWS.returns) ? [] : never);
    return {
      ok: this.#failures.size === 0,
      failures: inOrderOfLaws([...this.#failures.values()]),
      reached: names.flatMap((name) => this.#reached.get(name) ?? []),
      neverReached: ifKnown(names.filter((name) => !this.#reached.has(name))),
      neverEmitted: ifKnown([...this.#neverEmitted]),
      neverHidden: ifKnown([...this.#hidden].flatMap(([path, found]) => (found === false ? path : []))),
      neverTested: ifKnown([...this.#hidden.keys()].filter((path) => !this.#tested.has(path))),
      secretsUntested: this.#game.view !== undefined && this.#game.secrets === undefined,
      ...this.#sums,
      ...(this.#noneAllowed > 0 && { noneAllowed: this.#noneAllowed }),
      seed: this.#options.seed,
    };
  }
}
