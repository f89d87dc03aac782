import { type Either, flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../contract/game.js';
import type { Move, Step } from '../engine/rules.js';
import { badInput, type Problem } from '../problem/problem.js';
import {
  changeDraws,
  close,
  drain,
  RECORD,
  type Recording,
  recordingOf,
  type RecordingOptions,
  recordStep,
  startRecording,
} from './recording.js';

/** How far `begin` or `play` went. */
export interface Progress<T extends GameTypes = GameTypes> {
  readonly recording: Recording<T>;
  readonly steps: readonly Step<T>[];
  /** The text to add to the stored record. */
  readonly append: string;
}

/** Where automatic steps stop. */
export interface PlayLimit {
  /** The step to stop at. Default: 100,000 steps on from here, since all of them are returned. */
  readonly maxSteps?: number | undefined;
}

const STEPS_A_CALL = 100_000;

/** Takes the move and the automatic steps after it. `from` holds only the text that comes after `stored`. */
function goOn<T extends GameTypes>(
  stored: string,
  from: Recording<T>,
  firstMove: Move<T> | undefined,
  maxSteps: number = from.match.step + STEPS_A_CALL,
): Either<Problem, Progress<T>> {
  const steps: Step<T>[] = [];
  let recording = from;
  let move = firstMove;
  while (move || (recording.match.next.kind === 'auto' && recording.match.step < maxSteps)) {
    const taken = recordStep(recording, move);
    if (isLeft(taken)) {
      const problem = taken.left;
      if (problem.kind === 'outOfDraws' && !move) break;
      return left(problem.record ? { ...problem, record: stored + problem.record } : problem);
    }
    recording = taken.right.recording;
    steps.push(taken.right.step);
    move = undefined;
  }
  // A reader stops at a last checkpoint, or else at the next choice. Either way it must arrive here.
  if (recording[RECORD].closed || recording.match.next.kind !== 'choice') recording = close(recording);
  const draft = recording[RECORD];
  const lineEnd = from[RECORD].lacksLineEnd ? '\n' : '';
  const lacksLineEnd = lineEnd !== '' && draft.text === '';
  const whole = recordingOf(recording.game, recording.match, { ...draft, text: stored + draft.text, lacksLineEnd });
  return right({ recording: whole, steps, append: draft.text && lineEnd + draft.text });
}

/** Starts a recorded game, and goes on to the first choice, the end, or `maxSteps`. */
export function begin<T extends GameTypes>(
  game: Game<T>,
  options: RecordingOptions<T> & PlayLimit = {},
): Either<Problem, Progress<T>> {
  const begun = flatMap(startRecording(game, options), (recording) => goOn('', recording, undefined, options.maxSteps));
  const wantsChance =
    !isLeft(begun) && begun.right.recording.match.next.kind === 'auto' && options.maxSteps === undefined;
  if (wantsChance && options.seed === undefined && !options.draws)
    return left(badInput('this game needs a seed, or draws.'));
  return begun;
}

/**
 * Takes a move, and goes on to the next choice, the end, or `maxSteps`. With no move it goes on from where
 * automatic steps stopped. `draws` adds numbers to a scripted game's list first.
 */
export function play<T extends GameTypes>(
  recording: Recording<T>,
  move?: NoInfer<Move<T>>,
  { maxSteps, draws }: PlayLimit & { readonly draws?: readonly number[] } = {},
): Either<Problem, Progress<T>> {
  const [stored, rest] = drain(recording);
  return flatMap(draws ? changeDraws(rest, draws) : right(rest), (from) => goOn(stored, from, move, maxSteps));
}
