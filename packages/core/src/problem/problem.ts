import type { Either } from 'fp-ts/lib/Either.js';
import type { Path } from '../json/paths.js';

/** Where a problem was met, as far as that is known. Lines and columns count from 1. */
export interface Place {
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly step?: number | undefined;
}

type Facts =
  | { kind: 'several'; problems: readonly Problem[] }
  | { kind: 'badInput'; cause: string }
  | { kind: 'badSetup'; path: Path; cause: string }
  | { kind: 'unknownName'; what: string; name: string; known: readonly string[]; hint?: string | undefined }
  | { kind: 'newerFormat'; format: number }
  | { kind: 'unknownVersion'; game: string; version: number; known: readonly number[] }
  | { kind: 'gameOver' }
  | { kind: 'moveNeeded'; asked: number }
  | { kind: 'nobodyAsked' }
  | { kind: 'wrongSeat'; seat: number; asked: number; waitingFor?: readonly number[]; answered?: boolean }
  | { kind: 'undone' }
  | { kind: 'cannotUndo'; seat: number; cause: string }
  | { kind: 'wrongStep'; meantFor: number; undo?: true }
  | {
      kind: 'illegal';
      decision: unknown;
      legal: readonly unknown[];
      forms?: readonly string[];
      blank?: Path;
      cause?: string;
    }
  | { kind: 'noneAllowed'; seat: number }
  | { kind: 'outOfDraws'; min: number; max: number }
  | { kind: 'drawOutOfRange'; index: number; value: number; min: number; max: number }
  | { kind: 'gameFailed' }
  | { kind: 'notStored'; error?: unknown }
  | { kind: 'tooManySteps'; maxSteps: number }
  | { kind: 'threw'; error: unknown }
  | { kind: 'brokeLaw'; law: string; cause: string; error?: unknown; leak?: Leak }
  | { kind: 'stateChanged'; step: number }
  | { kind: 'diverged'; step: number; because?: Problem };

/** An expected failure, with its facts as fields. `formatProblem` words it. Later releases may add kinds. */
export type Problem = Readonly<Facts> &
  Place & {
    /** Where the game was at fault while it was being recorded: the failed record, which is the bug report. */
    readonly record?: string;
  };

/** A value, or the problem that stands in its place. */
export type OrProblem<Value> = Either<Problem, Value>;

/** Input that cannot be used. The cause says what is wrong and how to mend it. */
export function badInput(cause: string, place: Place = {}): Problem {
  return { kind: 'badInput', cause, ...place };
}

/** The problems in a `several`, or the one problem itself. */
export function eachProblem(problem: Problem): readonly Problem[] {
  return problem.kind === 'several' ? problem.problems : [problem];
}

/** One problem that stands for all of these. */
export function several(problems: readonly Problem[]): Problem {
  const all = problems.flatMap(eachProblem);
  return all.length === 1 ? all[0]! : { kind: 'several', problems: all };
}

/** The problem, with `place` filling in what it does not know of where it was met. */
export function placed(problem: Problem, place: Place): Problem {
  return several(eachProblem(problem).map((one) => ({ ...place, ...one })));
}

/**
 * The one change that makes the twin of a game: another decision in this step, or its draw number `draw` moved on `by` so
 * many other values. For another shuffle, so many `more` draws after that one are made afresh.
 */
export type TwinChange = { readonly step: number } & (
  | { readonly decision: unknown; readonly draw?: undefined }
  | { readonly draw: number; readonly by: number; readonly more?: number }
);

/** A seat, or for null an onlooker, that can tell a game from its twin. */
export interface Leak {
  readonly seat: number | null;
  readonly change: TwinChange;
}
