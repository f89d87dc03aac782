import { Piscina } from 'piscina';
import { fieldOf, HEARTBEAT, refuse, refuseInput } from '#core';
import { warn } from '../terminal/output.js';
import type { JobName, Output, Reply, Task } from './thread.js';

/** A job was stopped because its heartbeat stood still. These are its last numbers. */
export interface Stalled {
  readonly stalled: { readonly beat: number; readonly game: number; readonly variant: boolean };
}

/** Whether this stands in place of a job's result. */
export const hasStalled = (result: unknown): result is Stalled => fieldOf(result, 'stalled') !== undefined;

/** How a job is watched. */
export interface Watch {
  /** The seconds for which its heartbeat may stand still. */
  readonly stepTimeout?: number | undefined;
  readonly onProgress?: (heartbeat: Int32Array) => void;
}

const LOOK_EVERY_MS = 100;

/** Worker threads. */
export class Pool {
  readonly #piscina: Piscina;

  constructor(threads: number) {
    this.#piscina = new Piscina({
      filename: new URL('thread.js', import.meta.url).href,
      minThreads: threads,
      maxThreads: threads,
      atomics: 'disabled',
      // By default a waiting task goes to the back whenever it is passed over, and we need the results in order.
      stricterFIFO: true,
    });
    // An idle thread dies only of something that a game left running. It is replaced, and unheard it would end the program.
    this.#piscina.on('error', (error) => warn(`Between two tasks, the game threw ${String(error)}`));
  }

  /** Does a job on some thread. Its `ProblemError` is thrown here. */
  async run<Name extends JobName>(name: Name, task: Task<Name>, watch: Watch = {}): Promise<Output<Name> | Stalled> {
    const { stepTimeout = Infinity, onProgress } = watch;
    const heartbeat = new Int32Array(new SharedArrayBuffer(HEARTBEAT.length * Int32Array.BYTES_PER_ELEMENT));
    const stopping = new AbortController();
    let [seen, since, lastWatched] = ['', 0, 0];
    const watcher = setInterval(() => {
      const now = heartbeat.with(HEARTBEAT.watched, 0).join();
      const watched = heartbeat[HEARTBEAT.watched]!;
      // A rule is not to blame for a write that waits for its reader, as for a pager.
      const isBlocked = watched > 1 && watched === lastWatched;
      lastWatched = watched;
      if (now !== seen || watched === 0 || isBlocked) [seen, since] = [now, performance.now()];
      else if (performance.now() - since >= stepTimeout * 1000) stopping.abort();
      onProgress?.(heartbeat);
    }, LOOK_EVERY_MS);
    try {
      const reply = (await this.#piscina.run({ name, task, heartbeat }, { signal: stopping.signal })) as Reply;
      if ('problem' in reply) refuse(reply.problem);
      return reply.result as Output<Name>;
    } catch (error) {
      const [beat = 0, game = 0, variant] = heartbeat;
      if (stopping.signal.aborted) return { stalled: { beat, game, variant: variant === 1 } };
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== 'ERR_WORKER_OUT_OF_MEMORY' && !String(message).startsWith('worker exited')) throw error;
      if (code) refuseInput('a thread ran out of memory. Ask for less, or raise NODE_OPTIONS=--max-old-space-size.');
      return refuseInput(`a thread ended early (${message}). Does the game call process.exit?`);
    } finally {
      clearInterval(watcher);
    }
  }

  /** Stops every thread at once. */
  close(): Promise<void> {
    return this.#piscina.destroy();
  }
}
