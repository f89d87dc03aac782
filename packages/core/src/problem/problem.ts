import type { Either } from 'fp-ts/lib/Either.js';
import type { Path } from '../json/paths.js';

/** Where a problem was met, as far as that is known. */
export interface Place {
  /** The file, as it was named. */
  readonly file?: string | undefined;
  /** The line of that file or text, from 1. */
  readonly line?: number | undefined;
  /** The column of that line, from 1. */
  readonly column?: number | undefined;
  /** The step of the game. For a move, the step that it would have been. */
  readonly step?: number | undefined;
}

type Facts =
  | {
      /** More than one thing is wrong. */
      kind: 'several';
      /** Each of them. */
      problems: readonly Problem[];
    }
  | {
      /** A text, an option or an argument cannot be used. */
      kind: 'badInput';
      /** What is wrong, and how to mend it. */
      cause: string;
    }
  | {
      /** The game's schema refuses the setup. */
      kind: 'badSetup';
      /** The keys that lead to the part at fault. */
      path: Path;
      /** What is wrong with it. */
      cause: string;
    }
  | {
      /** Nothing has this name. */
      kind: 'unknownName';
      /** What was looked for, such as a bot. */
      what: string;
      /** The name that was given. */
      name: string;
      /** The names that there are. */
      known: readonly string[];
      /** A further sentence of advice. */
      hint?: string | undefined;
    }
  | {
      /** Only a newer turnlog reads this record. */
      kind: 'newerFormat';
      /** The `turnlog` number of its header. */
      format: number;
    }
  | {
      /** The record needs rules that are neither the game nor among its `previous`. */
      kind: 'unknownVersion';
      /** The game's name. */
      game: string;
      /** The version that the record needs. */
      version: number;
      /** The versions that there are. */
      known: readonly number[];
    }
  | {
      /** No step can follow the end of the game. */
      kind: 'gameOver';
    }
  | {
      /** A seat is asked, and no move was given. */
      kind: 'moveNeeded';
      /** That seat. */
      asked: number;
    }
  | {
      /** The next step is automatic, and takes no move. */
      kind: 'nobodyAsked';
    }
  | {
      /** This seat may not move now. */
      kind: 'wrongSeat';
      /** The seat that has tried to. */
      seat: number;
      /** The first seat that is asked. */
      asked: number;
      /** Where seats move at once: all that are asked. */
      waitingFor?: readonly number[];
      /** Whether the seat has answered this `askAll` already. */
      answered?: boolean;
    }
  | {
      /** A decision has been undone since the position that the move is meant for. */
      kind: 'undone';
    }
  | {
      /** This seat has no decision to take back. */
      kind: 'cannotUndo';
      /** The seat that has tried to. */
      seat: number;
      /** Why not. It gives no secret away. */
      cause: string;
    }
  | {
      /** The move's `step` is not the next one. */
      kind: 'wrongStep';
      /** The step that was given. */
      meantFor: number;
      /** Set if it came with an undo. */
      undo?: true;
    }
  | {
      /** The choice does not allow this decision. */
      kind: 'illegal';
      /** The decision that was given. */
      decision: unknown;
      /** Those that the choice lists. */
      legal: readonly unknown[];
      /** The choice's forms, in words. */
      forms?: readonly string[];
      /** The blank that was filled wrongly. */
      blank?: Path;
      /** What is wrong with that blank. With no `blank`, the sentence of `whyNot`. */
      cause?: string;
    }
  | {
      /** Sampling has found no fill that `whyNot` allows. There may still be one. */
      kind: 'noneAllowed';
      /** The seat that is asked. */
      seat: number;
    }
  | {
      /** The scripted draws have run out. */
      kind: 'outOfDraws';
      /** The least that the next may be. */
      min: number;
      /** The most that it may be. */
      max: number;
    }
  | {
      /** A scripted draw does not fit. */
      kind: 'drawOutOfRange';
      /** Its place in the script, from 0. */
      index: number;
      /** The number that the script has. */
      value: number;
      /** The least that the rule allows. */
      min: number;
      /** The most that it allows. */
      max: number;
    }
  | {
      /** From a `Table`: the rules or a bot have failed. Only the host is told how. */
      kind: 'gameFailed';
    }
  | {
      /** From a `Table`: the change could not be stored, so the game is as it was. */
      kind: 'notStored';
      /** What the store threw. No seat is told it. */
      error?: unknown;
    }
  | {
      /** The game goes on by itself for too long past its record's end. */
      kind: 'tooManySteps';
      /** The steps that were allowed. */
      maxSteps: number;
    }
  | {
      /** One of the game's functions has thrown. */
      kind: 'threw';
      /** What it threw. */
      error: unknown;
    }
  | {
      /** The game or a bot has broken a law. */
      kind: 'brokeLaw';
      /** The law's name. */
      law: string;
      /** How it is broken. */
      cause: string;
      /** What was thrown, if anything. */
      error?: unknown;
      /** For "Secrets are kept": who can tell which twin from the game. */
      leak?: Leak;
    }
  | {
      /** The events are as recorded, but the state is not. */
      kind: 'stateChanged';
      /** The first step after which that is known. */
      step: number;
    }
  | {
      /** The game no longer plays as recorded. */
      kind: 'diverged';
      /** The first step that differs. */
      step: number;
      /** Why that step cannot be taken, if it cannot. */
      because?: Problem;
    };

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

/** The one change that makes the twin of a game. */
export type TwinChange = {
  /** The step that is changed. */
  readonly step: number;
} & (
  | {
      /** Another decision for that step. */
      readonly decision: unknown;
      /** Never set with a `decision`. */
      readonly draw?: undefined;
    }
  | {
      /** Which of that step's draws is changed. */
      readonly draw: number;
      /** It is moved on by so many other values. */
      readonly by: number;
      /** For another shuffle, so many draws after it are made afresh. */
      readonly more?: number;
    }
);

/** Somebody can tell a game from its twin. */
export interface Leak {
  /** The seat, or null for an onlooker. */
  readonly seat: number | null;
  /** What makes the twin. */
  readonly change: TwinChange;
}
