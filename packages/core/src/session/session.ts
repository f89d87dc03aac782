/** A game in progress. The library's `play`, the terminal and the page all drive one of these. */
import { isLeft, left, right } from 'fp-ts/lib/Either.js';
import type { Move } from '../engine/choices.js';
import { type Match, takeStep } from '../engine/match.js';
import type { Runner, Step } from '../engine/runner.js';
import { badNext } from '../laws/laws.js';
import { catchProblem } from '../problem/problem-error.js';
import type { OrProblem } from '../problem/problem.js';
import { writeStep } from '../record/write-record.js';
import { atStep, type MoveSource, playLoop, type Steps } from './play-loop.js';
import { RECORD, type Recording, recordingOf, withFailedRecord } from './recording.js';

/** What `Session.play` plays. */
export interface PlayOptions {
  /** A move to make first. */
  readonly move?: Move | undefined;
  /** Where the other moves come from. Default: nowhere, so that play stops at the next choice. */
  readonly moves?: MoveSource | undefined;
  readonly maxSteps?: number | undefined;
}

/** Takes steps on immer, and writes each into its recording. If the game is at fault, the problem has the failed `record`. */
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
    const taken = takeStep(recording.game, recording.match, move);
    if (isLeft(taken)) return left(withFailedRecord(recording, taken.left, move));
    const { match, step } = taken.right;
    const stuck = badNext(match);
    if (stuck) return left(withFailedRecord(recording, stuck, move));
    const draft = catchProblem(() => writeStep(recording[RECORD], step));
    if (isLeft(draft)) return left({ ...draft.left, step: step.step });
    this.recording = recordingOf(recording.game, match, draft.right);
    return right(step);
  }

  /** Plays on, and gives each step with the match before it. The caller may leave off after any. */
  *play({ move, moves = () => undefined, maxSteps = Infinity }: PlayOptions): Steps<{ before: Match; step: Step }> {
    let before = this.position;
    for (const steps of [move ? [this.take(move)] : [], playLoop(this, moves, atStep(maxSteps))]) {
      for (const taken of steps) {
        if (isLeft(taken)) return yield taken.left.record ? taken : left(withFailedRecord(this.recording, taken.left));
        yield right({ before, step: taken.right });
        before = this.position;
      }
    }
  }

  /** Gives the record's text so far, and forgets it: for callers who store it elsewhere. */
  drain(): string {
    const { game, match, [RECORD]: draft } = this.recording;
    this.recording = recordingOf(game, match, { ...draft, text: '' });
    return draft.text;
  }
}
