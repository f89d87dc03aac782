import type { Game, GameTypes } from '../contract/game.js';
import { assertCall, assertKeys, type KeysOf } from '../contract/validate-call.js';
import type { Move } from '../engine/choices.js';
import { assertKeysOfMove } from '../engine/start-and-step.js';
import type { Step, Transition } from '../engine/step.js';
import { catchProblem, problemIn, refuse, refuseInput } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { type MeantFor, playOn, takeBack } from './play-on.js';
import {
  changeDraws,
  checkpoint,
  RECORD,
  type Recording,
  recordingOf,
  type RecordingOptions,
  startRecording,
  takeText,
  UNDO,
} from './recording.js';

/** How far `begin`, `play` or `undo` went. */
export interface Progress<T extends GameTypes = GameTypes> {
  /** The game after this call. */
  readonly recording: Recording<T>;
  /** This call's lines of the event log, with no secret removed. After an undo there are none. */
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

type PlayOptions = PlayLimit & { readonly draws?: readonly number[] };

const BEGIN_OPTIONS: KeysOf<RecordingOptions & PlayLimit> = { setup: true, seed: true, draws: true, maxSteps: true };
const PLAY_OPTIONS: KeysOf<PlayOptions> = { draws: true, maxSteps: true };
const UNDO_OPTIONS: KeysOf<MeantFor> = { step: true, undos: true };

const STEPS_A_CALL = 100_000;

/** Takes the move and the automatic steps after it. `from` holds only the text that comes after `stored`. */
function goOn(
  stored: string,
  from: Recording,
  move: Move | undefined,
  to: number = from.match.step + STEPS_A_CALL,
): Progress {
  const transitions: Transition[] = [];
  let recording = from;
  try {
    for (const played of playOn(from, { move, to })) {
      transitions.push(played.transition);
      recording = played.recording;
    }
  } catch (error) {
    const problem = problemIn(error);
    const waitsForDraws = problem.kind === 'outOfDraws' && (!move || transitions.length > 0);
    if (!waitsForDraws) refuse(problem.record ? { ...problem, record: stored + problem.record } : problem);
  }
  return progressOf(stored, from, checkpoint(recording), transitions);
}

function progressOf(
  stored: string,
  from: Recording,
  recording: Recording,
  transitions: readonly Transition[],
): Progress {
  const steps = transitions.map(({ step }) => step);
  const draft = recording[RECORD];
  const lineEnd = from[RECORD].lacksLineEnd ? '\n' : '';
  const lacksLineEnd = lineEnd !== '' && draft.text === '';
  const whole = recordingOf(
    recording.match,
    { ...draft, text: stored + draft.text, lacksLineEnd },
    recording[UNDO],
    transitions,
  );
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
  return catchProblem(() => {
    assertCall(game, options, BEGIN_OPTIONS);
    const begun = goOn('', startRecording(game, options), undefined, options.maxSteps);
    const { next, step } = begun.recording.match;
    const lacksDraws = next.kind === 'auto' && step < STEPS_A_CALL && options.maxSteps === undefined;
    if (lacksDraws && options.seed === undefined && !options.draws) refuseInput('this game needs a seed, or draws.');
    return begun;
  });
}

/**
 * Takes a move, and goes on to the next choice, the end, or `maxSteps`. With no move it goes on from where
 * automatic steps stopped. `draws` adds numbers to a scripted game's list first.
 */
export function play<T extends GameTypes>(
  recording: Recording<T>,
  move?: NoInfer<Move<T>>,
  options?: PlayOptions,
): OrProblem<Progress<T>>;
export function play(recording: Recording, move?: Move, options: PlayOptions = {}): OrProblem<Progress> {
  return catchProblem(() => {
    assertKeysOfMove(move);
    assertKeys(options, PLAY_OPTIONS);
    const { text, rest } = takeText(recording);
    return goOn(text, options.draws ? changeDraws(rest, options.draws) : rest, move, options.maxSteps);
  });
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
  return catchProblem(() => {
    assertKeys(meantFor, UNDO_OPTIONS);
    const { text, rest } = takeText(recording);
    return progressOf(text, rest, takeBack(rest, seat, meantFor), []);
  });
}
