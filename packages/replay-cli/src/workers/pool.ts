import { Piscina } from 'piscina';
import { badInput, refuse } from '#core';
import { warn } from '../terminal/output.js';
import { HEARTBEAT, newHeartbeat } from './heartbeat.js';
import type { JOBS, Reply } from './thread.js';

type Job<Name extends keyof typeof JOBS> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** A job was stopped because its heartbeat stood still. These are its last numbers. */
export class Stalled extends Error {
  readonly beat: number;
  readonly game: number;
  readonly variant: boolean;

  constructor(heartbeat: Int32Array) {
    super('a rule did not return');
    this.beat = heartbeat[HEARTBEAT.beat]!;
    this.game = heartbeat[HEARTBEAT.game]!;
    this.variant = heartbeat[HEARTBEAT.variant] === 1;
  }
}

/** How a job is watched. */
export interface Watch {
  /** The seconds for which its heartbeat may stand still. */
  readonly stepTimeout?: number | undefined;
  readonly onProgress?: (done: number) => void;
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

  /** Does a job on some thread. Its refusal is thrown here, and so is `Stalled`. */
  async run<Name extends keyof typeof JOBS>(
    name: Name,
    task: Parameters<Job<Name>>[0],
    { stepTimeout = Infinity, onProgress }: Watch = {},
  ): Promise<Awaited<ReturnType<Job<Name>>>> {
    const heartbeat = newHeartbeat();
    const stopping = new AbortController();
    let [seen, since] = ['', 0];
    const watcher = setInterval(() => {
      const now = heartbeat.join();
      if (now !== seen || heartbeat[HEARTBEAT.watched] === 0) [seen, since] = [now, performance.now()];
      else if (performance.now() - since >= stepTimeout * 1000) stopping.abort();
      onProgress?.(heartbeat[HEARTBEAT.progress]!);
    }, LOOK_EVERY_MS);
    try {
      const reply = (await this.#piscina.run({ name, task, heartbeat }, { signal: stopping.signal })) as Reply;
      if ('problem' in reply) refuse(reply.problem);
      return reply.result as Awaited<ReturnType<Job<Name>>>;
    } catch (error) {
      if (stopping.signal.aborted) throw new Stalled(heartbeat);
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== 'ERR_WORKER_OUT_OF_MEMORY' && !String(message).startsWith('worker exited')) throw error;
      refuse(
        badInput(
          code
            ? 'a thread ran out of memory. Ask for less, or raise NODE_OPTIONS=--max-old-space-size.'
            : `a thread ended early (${message}). Does the game call process.exit?`,
        ),
      );
    } finally {
      clearInterval(watcher);
    }
  }

  /** Stops every thread at once. */
  close(): Promise<void> {
    return this.#piscina.destroy();
  }
}
