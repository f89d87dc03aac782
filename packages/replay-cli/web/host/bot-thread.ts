/** Bots think in a worker, so that the page answers meanwhile. The worker runs the page's own scripts, so an exported file has it too. */
import type { Move } from '#core/engine';
import { badInput, type OrProblem, ProblemError, unwrap } from '#core/problem';
import type { Player } from '#core/record';
import { scriptOfWorker } from '../parts/page-data.js';

/** What the worker is asked: the move that is due after this step of this record. */
export interface Question {
  readonly text: string;
  readonly step: number;
  readonly players: readonly Player[];
}

export type Answer = OrProblem<Move | undefined>;

let address: string | undefined;

/** The worker of one game. */
export class BotThread {
  #worker: Worker | undefined;
  #isBusy = false;

  /** The bots' move. A question that is still open is given up, and never answered. */
  async ask(question: Question): Promise<Move | undefined> {
    if (this.#isBusy) this.close();
    address ??= URL.createObjectURL(new Blob([scriptOfWorker()], { type: 'text/javascript' }));
    const worker = (this.#worker ??= new Worker(address));
    this.#isBusy = true;
    const answer = await new Promise<Answer>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data as Answer);
      worker.onerror = ({ message }) =>
        reject(
          new ProblemError(badInput(`the bots cannot run: ${message || 'the browser has refused their worker.'}`)),
        );
      worker.postMessage(question);
    });
    this.#isBusy = false;
    return unwrap(answer);
  }

  close(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
