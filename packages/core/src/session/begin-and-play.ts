import { flatMap, isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Game, GameTypes } from '../contract/game.js';
import { type KeysOf, unknownKey, wrongCall } from '../contract/validate-call.js';
import type { Move } from '../engine/choices.js';
import { unknownKeyOfMove } from '../engine/match.js';
import type { Step } from '../engine/runner.js';
import { refuseInput } from '../problem/problem-error.js';
import { badInput, type OrProblem } from '../problem/problem.js';
import { keepForTelling } from './for-a-seat.js';
import {
  changeDraws,
  checkpoint,
  RECORD,
  type Recording,
  type RecordingOptions,
  startRecording,
  withDraft,
} from './recording.js';
import { type MeantFor, Session } from './session.js';

/** How far `begin`, `play` or `undo` went. */
export interface Progress<T extends GameTypes = GameTypes> {
  readonly recording: Recording<T>;
  readonly steps: readonly Step<T>[];
  /**
   * The text to add to the stored record. It ends with a checkpoint. Reading it throws if `load` has left out a part
   * of that record, as it does with a torn last line or with `to`.
   */
  readonly append: string;
}

/** Where automatic steps stop. */
export interface PlayLimit {
  /** The step to stop at. Default: 100,000 steps on from here, since all of them are returned. */
  readonly maxSteps?: number | undefined;
}

type PlayOnOptions = PlayLimit & { readonly draws?: readonly number[] };

const BEGIN_OPTIONS: KeysOf<RecordingOptions & PlayLimit> = { setup: true, seed: true, draws: true, maxSteps: true };
const PLAY_OPTIONS: KeysOf<PlayOnOptions> = { draws: true, maxSteps: true };
const UNDO_OPTIONS: KeysOf<MeantFor> = { step: true, undos: true };

const STEPS_A_CALL = 100_000;

/** Takes the move and the automatic steps after it. `from` holds only the text that comes after `stored`. */
function goOn(
  stored: string,
  from: Recording,
  move: Move | undefined,
  maxSteps: number = from.match.step + STEPS_A_CALL,
): OrProblem<Progress> {
  const session = new Session(from);
  const steps: Step[] = [];
  for (const played of session.play({ move, maxSteps })) {
    if (!isLeft(played)) steps.push(keepForTelling(played.right));
    else if (played.left.kind !== 'outOfDraws' || (move && steps.length === 0))
      return played.left.record ? left({ ...played.left, record: stored + played.left.record }) : played;
  }
  return right(progressOf(stored, from, checkpoint(session.recording), steps));
}

function progressOf(stored: string, from: Recording, recording: Recording, steps: readonly Step[]): Progress {
  const draft = recording[RECORD];
  const lineEnd = from[RECORD].lacksLineEnd ? '\n' : '';
  const lacksLineEnd = lineEnd !== '' && draft.text === '';
  const whole = withDraft(recording, { ...draft, text: stored + draft.text, lacksLineEnd });
  if (!draft.cutShort) return { recording: whole, steps, append: draft.text && lineEnd + draft.text };
  return {
    recording: whole,
    steps,
    get append(): string {
      return refuseInput(
        'appending would damage the text that was loaded, since it has a torn last line or goes on past "to". Store save(recording) in its place, and load that.',
      );
    },
  };
}

/** Starts a recorded game, and goes on to the first choice, the end, or `maxSteps`. */
export function begin<T extends GameTypes>(
  game: Game<T>,
  options?: RecordingOptions<T> & PlayLimit,
): OrProblem<Progress<T>>;
export function begin(game: Game, options: RecordingOptions & PlayLimit = {}): OrProblem<Progress> {
  const wrong = wrongCall(game, options, BEGIN_OPTIONS);
  if (wrong) return left(wrong);
  const begun = flatMap(startRecording(game, options), (recording) => goOn('', recording, undefined, options.maxSteps));
  const stoppedAt = isLeft(begun) ? undefined : begun.right.recording.match;
  const lacksDraws = stoppedAt?.next.kind === 'auto' && stoppedAt.step < STEPS_A_CALL && options.maxSteps === undefined;
  return lacksDraws && options.seed === undefined && !options.draws
    ? left(badInput('this game needs a seed, or draws.'))
    : begun;
}

/**
 * Takes a move, and goes on to the next choice, the end, or `maxSteps`. With no move it goes on from where
 * automatic steps stopped. `draws` adds numbers to a scripted game's list first.
 */
export function play<T extends GameTypes>(
  recording: Recording<T>,
  move?: NoInfer<Move<T>>,
  options?: PlayOnOptions,
): OrProblem<Progress<T>>;
export function play(recording: Recording, move?: Move, options: PlayOnOptions = {}): OrProblem<Progress> {
  const wrong = unknownKeyOfMove(move) ?? unknownKey(options, PLAY_OPTIONS, 'option');
  if (wrong) return left(wrong);
  const { maxSteps, draws } = options;
  const session = new Session(recording);
  const [stored, rest] = [session.drain(), session.recording];
  return flatMap(draws ? changeDraws(rest, draws) : right(rest), (from) => goOn(stored, from, move, maxSteps));
}

/**
 * Takes back a seat's last decision. It may while no other seat has decided since, and nothing has been drawn or has ended
 * the game. In a game with a `view`, every event since must be `undoable` too. The record is only added to.
 * With `step` and `undos`, as a move has them, an undo that is late or repeated is refused.
 */
export function undo<T extends GameTypes>(
  recording: Recording<T>,
  seat: number,
  meantFor?: MeantFor,
): OrProblem<Progress<T>>;
export function undo(recording: Recording, seat: number, meantFor: MeantFor = {}): OrProblem<Progress> {
  const wrong = unknownKey(meantFor, UNDO_OPTIONS, 'option');
  if (wrong) return left(wrong);
  const session = new Session(recording);
  const stored = session.drain();
  const problem = session.undo(seat, meantFor);
  return problem ? left(problem) : right(progressOf(stored, recording, session.recording, []));
}
