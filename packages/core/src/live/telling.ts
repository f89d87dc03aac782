/** What a host sends to one audience. Nothing else leaves it for a seat. */
import type { Game } from '../contract/game.js';
import { choicesOf, findDecision } from '../engine/choices.js';
import { gameOf } from '../engine/match.js';
import { type Audience, REFEREE, tell, type ToldStep } from '../engine/secrets.js';
import { seatShownTo } from '../engine/show.js';
import type { Transition } from '../engine/step.js';
import { formatProblem } from '../problem/format-problem.js';
import { problemIn } from '../problem/problem-error.js';
import type { Problem } from '../problem/problem.js';
import { openText } from '../replay/open-record.js';
import { playDecisions } from '../replay/play-decisions.js';
import { rulesIn, type SeatView, viewFor, viewOfNothing } from './for-a-seat.js';
import type { Recording } from './recording.js';
import type { Seen } from './table.js';

const REFUSALS: ReadonlySet<Problem['kind']> = new Set([
  'illegal',
  'wrongSeat',
  'wrongStep',
  'undone',
  'cannotUndo',
  'nobodyAsked',
  'gameOver',
]);

/** Whether this is the fault of the move or the undo. Such a problem says only what its seat knows. */
export const isRefusal = ({ kind }: Problem): boolean => REFUSALS.has(kind);

/** A failure without its facts, since an error's text or a draw's range may quote a secret. */
export function withoutFacts({ kind }: Problem): Problem {
  return { kind: kind === 'notStored' ? kind : 'gameFailed' };
}

function promptOf({ before, step }: Transition): string | undefined {
  const choices = choicesOf(before.next, step.seat);
  if (choices.length === 1) return choices[0]!.prompt;
  return choices.find((choice) => findDecision(choice, step.decision) !== undefined)?.prompt;
}

/** One message to an audience, while it is put together. If `redact` or `view` throws, it goes without that part. */
export class Telling {
  /** What the game has thrown on the way. */
  failure: Problem | undefined;
  readonly #audience: Audience;
  readonly #steps: ToldStep[] = [];

  constructor(audience: Audience) {
    this.#audience = audience;
  }

  add(transition: Transition): void {
    const { before, step } = transition;
    const audience = this.#audience;
    let told: ToldStep;
    try {
      told = tell(transition, audience);
    } catch (error) {
      this.failure ??= problemIn(error);
      told = { step: step.step, events: [] };
    }
    const { view, secretSetup } = gameOf(before);
    const mayKnowPrompt = audience === step.seat || audience === REFEREE || (!view && !secretSetup);
    const prompt = mayKnowPrompt && told.decision !== undefined ? promptOf(transition) : undefined;
    if (prompt !== undefined) told = { ...told, prompt };
    if (step.newVersion !== undefined) told = { ...told, newVersion: step.newVersion, oldRules: rulesIn(before) };
    this.#steps.push(told);
  }

  /** Adds the steps of a record that come after one step, up to another. */
  addRecorded(newest: Game, text: string, after: number, to: number): void {
    const { start, record } = openText(newest, text);
    for (const transition of playDecisions(start, record, { to, maxSteps: Infinity }))
      if (transition.step.step > after) this.add(transition);
  }

  /** The message, which ends in this position. */
  finish(recording: Recording, stoppedBy: Problem | undefined): Seen {
    // Code that was stopped may have left a step here which never got into the record.
    if (this.#steps.at(-1)?.step === recording.match.step + 1) this.#steps.pop();
    try {
      return this.#message(viewFor(recording, seatShownTo(recording.match, this.#audience)), this.failure ?? stoppedBy);
    } catch (error) {
      return this.giveUp(recording, problemIn(error));
    }
  }

  /** The message where no view could be made. */
  giveUp(recording: Recording, problem: Problem): Seen {
    this.failure ??= problem;
    if (this.#steps.at(-1)?.step !== recording.match.step) this.#steps.length = 0;
    return this.#message(viewOfNothing(recording, seatShownTo(recording.match, this.#audience)), this.failure);
  }

  #message(seen: SeatView, problem: Problem | undefined): Seen {
    if (!problem) return { ...seen, steps: this.#steps };
    const shown = this.#audience === REFEREE ? problem : withoutFacts(problem);
    return { ...seen, failure: { kind: shown.kind, message: formatProblem(shown) }, steps: this.#steps };
  }
}
