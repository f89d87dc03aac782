import { Piscina } from 'piscina';
import { refuse, refuseInput } from '#core/problem';
import { HEARTBEAT } from '#core/tools/simulate';
import { warn } from '../terminal/output.js';
import { newStallCheck } from './stall-check.js';
import { sharedNumbers, stop } from './stoppable.js';
import type { JobName, Output, Reply, Task } from './thread.js';

/** How a job is watched. */
interface Watch {
  /** The seconds for which its heartbeat may stand still. Then its work is stopped, and the job says what it knows. */
  readonly stepTimeout?: number | undefined;
  readonly onProgress?: (heartbeat: Int32Array) => void;
}

const LOOK_EVERY_MS = 100;

/**
 * A thread's stack is as large as the main thread's, so that a deep recursion fails on both or on neither: V8's 984 KB,
 * and the 192 KB that Node keeps back.
 */
const STACK_MB = (984 + 192) / 1024;

/** Worker threads. */
export class Pool {
  readonly #piscina: Piscina;

  /** With `idleMs`, a thread starts only when it is needed, and ends after so long without work. */
  constructor(threads: number, idleMs?: number) {
    this.#piscina = new Piscina({
      filename: new URL('thread.js', import.meta.url).href,
      ...(idleMs === undefined ? { minThreads: threads } : { minThreads: 0, idleTimeout: idleMs }),
      maxThreads: threads,
      resourceLimits: { stackSizeMb: STACK_MB },
      atomics: 'disabled',
      // By default a waiting task goes to the back whenever it is passed over, and we need the results in order.
      stricterFIFO: true,
    });
    // An idle thread dies only of something that a game left running. It is replaced, and unheard it would end the program.
    this.#piscina.on('error', (error) => warn(`Between two tasks, the game threw ${String(error)}`));
  }

  /** Does a job on some thread. Its `ProblemError` is thrown here. */
  async run<Name extends JobName>(name: Name, task: Task<Name>, watch: Watch = {}): Promise<Output<Name>> {
    const { stepTimeout = Infinity, onProgress } = watch;
    const heartbeat = sharedNumbers(HEARTBEAT.length);
    const hasStalled = newStallCheck(heartbeat, LOOK_EVERY_MS);
    const watcher = setInterval(() => {
      if (hasStalled(stepTimeout * 1000)) stop(heartbeat.subarray(HEARTBEAT.stopSwitch));
      onProgress?.(heartbeat);
    }, LOOK_EVERY_MS);
    try {
      const reply = (await this.#piscina.run({ name, task, heartbeat })) as Reply;
      if ('problem' in reply) refuse(reply.problem);
      return reply.result as Output<Name>;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== 'ERR_WORKER_OUT_OF_MEMORY' && !String(message).startsWith('worker exited')) throw error;
      if (code) refuseInput('a thread ran out of memory. Ask for less, or raise NODE_OPTIONS=--max-old-space-size.');
      return refuseInput(`a thread ended early (${message}). Does the game call process.exit?`);
    } finally {
      clearInterval(watcher);
    }
  }

  /** Hears what jobs post to their `parentPort` while they work. */
  listen(onMessage: (message: never) => void): void {
    this.#piscina.on('message', (message) => onMessage(message as never));
  }

  /** Stops every thread at once. */
  close(): Promise<void> {
    // Piscina takes the answer of a thread that it has just stopped for an error.
    this.#piscina.removeAllListeners('error').on('error', () => {});
    return this.#piscina.destroy();
  }
}
