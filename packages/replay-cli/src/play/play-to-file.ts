import { setImmediate as nextTask } from 'node:timers/promises';
import { isLeft } from 'fp-ts/lib/Either.js';
import {
  type Bot,
  botMove,
  close,
  drain,
  type Move,
  type Problem,
  type Recording,
  recordStep,
  tell,
  withFailedRecord,
} from '#core';
import type { RecordFile } from '../storage/record-file.js';
import { formatStep } from '../terminal/format-story.js';
import { write } from '../terminal/output.js';
import type { Answers, Asking } from './decision-input.js';
import { wasInterrupted } from './interruptible.js';

/** Who plays, who watches, and when to stop. */
export interface Company {
  /** For each seat its bot, or nothing where `answers` decide. */
  readonly bots: readonly (Bot | undefined)[];
  readonly answers: Answers;
  /** Whose knowledge the story is limited to: a seat's, an onlooker's (null) or nobody's. */
  readonly audience: number | null | undefined;
  readonly quiet: boolean;
  readonly maxSteps: number;
  readonly interrupted: AbortSignal;
}

/** Why play stopped. */
export type Ending = 'over' | 'maxSteps' | 'interrupted' | 'noAnswer' | Problem;

/** How long bots play before the record and the story are written, and Ctrl-C is looked for. */
const BURST_MS = 100;

/** A game being played into a record file. */
export class Table {
  /** Its text is what the file does not have yet. */
  recording: Recording;
  readonly #file: RecordFile;
  readonly #company: Company;
  /** The part of the story that is not printed yet. */
  #story = '';
  #writable = true;

  constructor(recording: Recording, file: RecordFile, company: Company) {
    this.recording = recording;
    this.#file = file;
    this.#company = company;
  }

  /** Plays until something stops the game. The record is still open then: call `finish`. */
  async play(): Promise<Ending> {
    const { answers, interrupted } = this.#company;
    let ending: Ending | undefined;
    this.#store(undefined, false);
    while (!ending) {
      await nextTask();
      if (interrupted.aborted) return 'interrupted';
      const { game, match } = this.recording;
      const move = this.#needsAnswer() && (await answers.ask(game, match as Asking));
      if (move === undefined) return interrupted.aborted ? 'interrupted' : 'noAnswer';
      const cutShort = wasInterrupted(() => {
        ending = move ? this.#take(move) : this.#burst();
      });
      if (cutShort) ending = 'interrupted';
      this.#store(ending, move !== false && answers.live);
      await this.#tell();
    }
    return ending;
  }

  /** Ends the record with a checkpoint, unless it has ended in a failure or can take no more. */
  finish(): void {
    if (!this.#writable) return;
    this.recording = close(this.recording);
    this.#store(undefined, true);
  }

  #needsAnswer(): boolean {
    const { next, step } = this.recording.match;
    return next.kind === 'choice' && !this.#company.bots[next.seat] && step < this.#company.maxSteps;
  }

  /** Takes the steps that need no answer, for a short while. */
  #burst(): Ending | undefined {
    const { bots, maxSteps } = this.#company;
    const until = performance.now() + BURST_MS;
    do {
      const { game, match } = this.recording;
      const { next } = match;
      if (next.kind === 'over') return 'over';
      if (match.step >= maxSteps) return 'maxSteps';
      let move: Move | undefined;
      if (next.kind === 'choice') {
        const bot = bots[next.seat];
        if (!bot) return undefined;
        const made = botMove(game, match, bot);
        if (isLeft(made)) return withFailedRecord(this.recording, made.left);
        move = made.right;
      }
      const problem = this.#take(move);
      if (problem) return problem;
    } while (performance.now() < until);
    return undefined;
  }

  #take(move: Move | undefined): Problem | undefined {
    const { game, match } = this.recording;
    const { quiet, audience } = this.#company;
    const taken = recordStep(this.recording, move);
    if (isLeft(taken)) return taken.left;
    this.recording = taken.right.recording;
    if (!quiet) this.#story += formatStep(game, match, tell(game, match, taken.right.step, audience));
    return undefined;
  }

  #store(ending: Ending | undefined, sync: boolean): void {
    const [text, rest] = drain(this.recording);
    const failed = typeof ending === 'object' ? ending.record : undefined;
    this.recording = rest;
    // It stays false if the write fails: nothing may follow half a line.
    this.#writable = false;
    this.#file.append(failed ?? text, { sync: sync || failed !== undefined });
    this.#writable = failed === undefined;
  }

  async #tell(): Promise<void> {
    const story = this.#story;
    this.#story = '';
    if (story) await (this.#company.answers.hear ?? write)(story);
  }
}
