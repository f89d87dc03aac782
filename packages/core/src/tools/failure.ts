/** A game that broke a law, as the tools report it. */
import type { Game } from '../contract/game.js';
import { scripted, seeded } from '../engine/dice.js';
import { gameOf, type Match, startMatch } from '../engine/match.js';
import { repeatSteps } from '../engine/play-loop.js';
import type { ToldStep } from '../engine/secrets.js';
import { inputOf, type Step, type StepInput } from '../engine/step.js';
import { playTwin } from '../laws/secrets-law.js';
import { describeFailedStep, describeStep } from '../live/story.js';
import { formatProblem } from '../problem/format-problem.js';
import { lawOf, LAWS, leakOf } from '../problem/law-names.js';
import type { Leak, Problem } from '../problem/problem.js';
import { formatFailedEnd, formatRecord } from '../record/write-record.js';
import type { Timeline } from '../replay/timeline.js';

/** A broken law. Later releases may add laws and fields. */
export interface Failure {
  /** A built-in law's name, or that of an invariant or a property. */
  readonly law: string;
  /** The number of steps, with the failing one. */
  readonly steps: number;
  /** The failed record's text. */
  readonly record: string;
  /** What is wrong, as a sentence. */
  readonly message: string;
  /** The steps in the game's own words: all of a short game, and else the last few. */
  readonly lastSteps: readonly string[];
  /** The call of `given` that takes the last step again, where `record` is the record's text. */
  readonly test: string;
  /** The stack of the error, if one was thrown. */
  readonly stack?: string;
  /** For "Secrets are kept": the record of the other game. */
  readonly twin?: string;
  /** With `twin`: the seat that can tell the two games apart, or null for an onlooker. */
  readonly seat?: number | null;
}

/** The steps that went well, and the one after them that did not. At step 0, and for a bot's fault, there is no `last`. */
export interface FailedGame {
  readonly setup: unknown;
  readonly steps: readonly Step[];
  readonly last?: (StepInput & { readonly step?: Step | undefined }) | undefined;
  readonly problem: Problem;
}

/** A game that was played to its end, cut off at the step that this problem names. */
export function failedAt({ setup, steps }: Pick<FailedGame, 'setup' | 'steps'>, problem: Problem): FailedGame {
  const step = steps[problem.step! - 1];
  const last = step && { ...inputOf(step), step };
  return { setup, steps: steps.slice(0, Math.max(problem.step! - 1, 0)), last, problem };
}

/** The steps of a failed game, as what each was given. */
export function scriptOfFailure({ steps, last }: FailedGame): StepInput[] {
  return [...steps.map(inputOf), ...(last ? [last] : [])];
}

/** A short game is told whole, and of a longer one only the last steps. */
const STEPS_TOLD = { whole: 20, last: 5 };

function lastStepsOf(game: Game, { setup, steps, last, problem }: FailedGame): string[] {
  const setupAndSeats = { setup, seats: steps.length > 0 || last ? game.seats(setup) : [] };
  const most = problem.step! <= STEPS_TOLD.whole ? STEPS_TOLD.whole : STEPS_TOLD.last;
  const told = [...steps.slice(-most), ...(last?.step ? [last.step] : [])].slice(-most);
  const lines = told.map((step) => `${step.step}: ${describeStep(game, setupAndSeats, step as ToldStep).join(' ')}`);
  if (!last || last.step) return lines;
  return [...lines, `${problem.step}: ${describeFailedStep(game, setupAndSeats, last)}`];
}

function testOf({ steps, last }: FailedGame): string {
  const move = last?.move && `{ seat: ${last.move.seat}, decision: ${JSON.stringify(last.move.decision)} }`;
  return `given(game, { record, at: ${steps.length} }).when(${move ?? ''});`;
}

/** The report of a failed game. Its record is scripted with the game's own draws, unless it has a `seed`. */
export function failureOf(game: Game, failed: FailedGame, seed?: string): Failure {
  const { setup, steps, last, problem } = failed;
  const leak = leakOf(problem);
  const chance = seed === undefined ? scripted(scriptOfFailure(failed).flatMap(({ draws }) => draws)) : seeded(seed);
  let lastSteps: string[];
  try {
    lastSteps = lastStepsOf(game, failed);
  } catch {
    // The game's words may be the very thing that throws.
    lastSteps = lastStepsOf({ ...game, describe: undefined, label: undefined }, failed);
  }
  const stack = 'error' in problem && problem.error instanceof Error && problem.error.stack;
  return {
    law: lawOf(problem)!,
    steps: problem.step!,
    record: formatRecord(game, setup, chance, steps) + formatFailedEnd(problem, last?.move),
    message: formatProblem(problem),
    lastSteps,
    test: testOf(failed),
    ...(stack && { stack }),
    ...(leak && { twin: recordOfTwin(startMatch(game, setup), scriptOfFailure(failed), leak), seat: leak.seat }),
  };
}

/** The built-in laws in their order, and then the game's own, shortest first. */
export function inOrderOfLaws<Found extends Failure>(failures: readonly Found[]): Found[] {
  const builtIn: readonly string[] = Object.values(LAWS);
  const rank = ({ law }: Failure): number => (builtIn.includes(law) ? builtIn.indexOf(law) : builtIn.length);
  return failures.toSorted((a, b) => rank(a) - rank(b) || a.steps - b.steps);
}

/** The record of these steps, with their own draws. */
export function scriptedRecord(game: Game, setup: unknown, steps: readonly Step[]): string {
  return formatRecord(game, setup, scripted(steps.flatMap(({ draws }) => draws)), steps);
}

function recordOfTwin(start: Match, script: readonly StepInput[], { change }: Leak): string {
  const transitions = repeatSteps(start, script);
  const shared = transitions.slice(0, change.step - 1).map(({ step }) => step);
  return scriptedRecord(gameOf(start), start.setup, [...shared, ...playTwin({ start, transitions }, change).steps]);
}

/** For a record in which a secret is given away: the seat, and the record of the twin. */
export function twinOf(timeline: Timeline): { seat: number | null; record: string } | undefined {
  const leak = timeline.problem && leakOf(timeline.problem);
  if (!leak) return undefined;
  const script = Array.from({ length: timeline.length }, (_, at) => inputOf(timeline.transitionAt(at + 1)!.step));
  return { seat: leak.seat, record: recordOfTwin(timeline.matchAt(0), script, leak) };
}
