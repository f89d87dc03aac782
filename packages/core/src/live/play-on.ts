/** Moves and undos in a recorded game. The library, the terminal and the page all come here. */
import type { Move } from '../engine/choices.js';
import { CHANCE, withFields } from '../engine/match.js';
import { type MoveSource, playLoop } from '../engine/play-loop.js';
import { StepError, takeStep, type Transition } from '../engine/step.js';
import { unlessForbidden } from '../engine/why-not.js';
import { problemIn, refuse } from '../problem/problem-error.js';
import { writeUndo } from '../record/write-record.js';
import { stillHolds } from './open-topics.js';
import { RECORD, type Recording, recordingOf, recordStep, refuseWithRecord, UNDO } from './recording.js';
import { afterUndo, undoPointOf } from './undo-history.js';

/** What `playOn` plays. */
export interface PlayOnOptions {
  /** A move to make first. */
  readonly move?: Move | undefined;
  /** Where the other moves come from. Default: nowhere, so that play stops at the next choice. */
  readonly moves?: MoveSource | undefined;
  /** The step to stop at. */
  readonly to?: number | undefined;
}

/** The position that a move or an undo is meant for: the `step` of the last view plus one, and its `undos`. */
export type MeantFor = Pick<Move, 'step' | 'undos'>;

function assertNotUndone({ match, [UNDO]: history }: Recording, undos: number | undefined): void {
  if (undos !== undefined && undos !== history.undos) refuse({ kind: 'undone', step: match.step + 1 });
}

/** The move without its `step`, if it is late and still holds. Otherwise as it is, for `takeStep` to judge. */
function caughtUp({ match, [UNDO]: history }: Recording, move: Move): Move {
  const { step, undos } = move;
  if (step === undefined || !Number.isInteger(step) || step > match.step) return move;
  // An undo makes step numbers come round again, and only `undos` says which of the two positions was seen.
  const isKnown = undos !== undefined || step - 1 > history.undoneUpTo;
  return isKnown && stillHolds(history.topics, match, move, step - 1) ? { ...move, step: undefined } : move;
}

function* transitionsFrom(
  recording: Recording,
  { move, moves = () => undefined, to }: PlayOnOptions,
): Generator<Transition> {
  const from = recording.match;
  const first = move && takeStep(from, unlessForbidden(from, caughtUp(recording, move)));
  if (first) yield first;
  yield* playLoop(first?.after ?? from, moves, to);
}

/**
 * Plays on, and gives each step with the recording after it. The caller may leave off after any.
 * If the game is at fault, the problem that is thrown has the failed `record`.
 */
export function* playOn(
  from: Recording,
  options: PlayOnOptions,
): Generator<{ transition: Transition; recording: Recording }> {
  assertNotUndone(from, options.move?.undos);
  let recording = from;
  try {
    for (const transition of transitionsFrom(from, options)) {
      recording = recordStep(recording, transition);
      yield { transition, recording };
    }
  } catch (error) {
    const problem = problemIn(error);
    if (problem.record) throw error;
    refuseWithRecord(recording, problem, error instanceof StepError ? error.input.move : undefined);
  }
}

/** The recording with a seat's last decision taken back, and the steps after it. It throws if that is not allowed. */
export function takeBack(recording: Recording, seat: number, { step, undos }: MeantFor = {}): Recording {
  const { match, [RECORD]: draft, [UNDO]: history } = recording;
  assertNotUndone(recording, undos);
  if (step !== undefined && step !== match.step + 1)
    refuse({ kind: 'wrongStep', meantFor: step, undo: true, step: match.step + 1 });
  const point = undoPointOf(history, seat);
  // Nothing has been drawn since, but a scripted game may have been given more draws.
  const before = withFields(point.match, { [CHANCE]: match[CHANCE] });
  return recordingOf(before, writeUndo(draft, before, match.step, point.chain), afterUndo(history, match.step));
}
