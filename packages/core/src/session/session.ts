/** A game in progress. The library's `play`, the terminal and the page all drive one of these. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Move } from '../engine/choices.js';
import { CHANCE, type Match } from '../engine/match.js';
import type { Runner, Step } from '../engine/runner.js';
import { badNext } from '../laws/laws.js';
import { catchProblem } from '../problem/problem-error.js';
import type { OrProblem, Problem } from '../problem/problem.js';
import { writeStep, writeUndo } from '../record/write-record.js';
import { type InPlay, takeAndChange } from './new-versions.js';
import { atStep, type MoveSource, playLoop, type Steps } from './play-loop.js';
import { changingOf, RECORD, type Recording, recordingOf, UNDO, withDraft, withFailedRecord } from './recording.js';
import { afterStep, undoPointOf } from './undo-history.js';

/** What `Session.play` plays. */
export interface PlayOptions {
  /** A move to make first. */
  readonly move?: Move | undefined;
  /** Where the other moves come from. Default: nowhere, so that play stops at the next choice. */
  readonly moves?: MoveSource | undefined;
  readonly maxSteps?: number | undefined;
}

/** The position that a move or an undo is meant for: the `step` of the last view plus one, and its `undos`. */
export type MeantFor = Pick<Move, 'step' | 'undos'>;

function undoneSince({ match, [UNDO]: history }: Recording, undos: number | undefined): Problem | undefined {
  return (undos ?? history.undos) === history.undos ? undefined : { kind: 'undone', step: match.step + 1 };
}

/** Takes pure steps, and writes each into its recording. If the game is at fault, the problem has the failed `record`. */
export class Session implements Runner<Match> {
  recording: Recording;

  constructor(recording: Recording) {
    this.recording = recording;
  }

  get position(): Match {
    return this.recording.match;
  }

  take(move?: Move): OrProblem<Step> {
    const { recording } = this;
    const undone = undoneSince(recording, move?.undos);
    if (undone) return left(undone);
    const taken = takeAndChange(changingOf(recording), move, true);
    if (isLeft(taken)) return left(withFailedRecord(recording, taken.left, move));
    const { match, step } = taken.right;
    const stuck = badNext(match);
    if (stuck) return left(withFailedRecord(recording, stuck, move));
    const draft = catchProblem(() => writeStep(recording[RECORD], step, match.state));
    if (isLeft(draft)) return left({ ...draft.left, step: step.step });
    const history = afterStep(recording.game, recording[UNDO], recording.match, taken.right, recording[RECORD].chain);
    this.recording = recordingOf(taken.right, draft.right, history);
    return right(step);
  }

  /** Takes back a seat's last decision, with the steps after it. It gives the problem if that is not allowed. */
  undo(seat: number, { step, undos }: MeantFor = {}): Problem | undefined {
    const { match, [RECORD]: draft, [UNDO]: history } = this.recording;
    const undone = undoneSince(this.recording, undos);
    if (undone) return undone;
    if (step !== undefined && step !== match.step + 1)
      return { kind: 'wrongStep', meantFor: step, step: match.step + 1 };
    const point = undoPointOf(history, seat);
    if (isLeft(point)) return point.left;
    // Nothing has been drawn since, but a scripted game may have been given more draws.
    const before = Object.freeze({ ...point.right.match, [CHANCE]: match[CHANCE] });
    const shorter = { ...history, points: history.points.slice(0, -1), undos: history.undos + 1 };
    this.recording = recordingOf(
      { ...changingOf(this.recording), match: before },
      writeUndo(draft, before, match.step, point.right.chain),
      shorter,
    );
    return undefined;
  }

  /** Plays on, and gives each step with the game before it. The caller may leave off after any. */
  *play({ move, moves = () => undefined, maxSteps = Infinity }: PlayOptions): Steps<{ before: InPlay; step: Step }> {
    let before = this.recording;
    for (const steps of [move ? [this.take(move)] : [], playLoop(this, moves, atStep(maxSteps))]) {
      for (const taken of steps) {
        if (isLeft(taken)) return yield taken.left.record ? taken : left(withFailedRecord(this.recording, taken.left));
        yield right({ before, step: taken.right });
        before = this.recording;
      }
    }
  }

  /** Gives the record's text so far, and forgets it: for callers who store it elsewhere. */
  drain(): string {
    const draft = this.recording[RECORD];
    this.recording = withDraft(this.recording, { ...draft, text: '' });
    return draft.text;
  }
}
