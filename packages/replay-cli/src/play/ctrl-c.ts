import { once } from 'node:events';
import type { Key } from 'node:readline';
import { Worker } from 'node:worker_threads';
import { runStoppable, sharedNumbers, Stopped } from '../workers/stoppable.js';
import type { Heard, Shared } from './ctrl-c-thread.js';

/** Ctrl-C during a game, whether it comes as a signal or as a key. */
export class CtrlC {
  readonly #interruption = new AbortController();
  readonly signal: AbortSignal = this.#interruption.signal;
  readonly #shared: Shared = {
    stopSwitch: sharedNumbers(1),
    pressed: sharedNumbers(1),
    heeded: sharedNumbers(1),
    readsKeys: sharedNumbers(1),
  };
  #thread: Worker | undefined;

  readonly #heed = (): void => {
    Atomics.store(this.#shared.pressed, 0, 1);
    Atomics.store(this.#shared.heeded, 0, 1);
    this.#interruption.abort();
  };

  /** From now on Ctrl-C aborts `signal`, and no longer ends the process. */
  async listen(): Promise<void> {
    // This listener comes before the thread and stays, since a first one would take the signal back from the thread.
    process.on('SIGINT', this.#heed);
    if (process.stdin.isTTY)
      process.stdin.on('keypress', (_typed, key: Key) => key.ctrl && key.name === 'c' && process.emit('SIGINT'));
    this.#thread = new Worker(new URL('ctrl-c-thread.js', import.meta.url), { workerData: this.#shared, execArgv: [] });
    await once(this.#thread, 'message');
    this.#thread.on('message', (heard: Heard) => {
      if (heard === 'pressed') process.emit('SIGINT');
      else if (heard !== 'listening') process.stdin.push(heard);
    });
    this.#thread.unref();
  }

  /** What `work` gives, unless Ctrl-C cuts it short. */
  async unlessPressed<Result>(work: () => Result): Promise<Result | 'interrupted'> {
    Atomics.store(this.#shared.readsKeys, 0, Number(process.stdin.isRaw ?? false));
    const result = await runStoppable(this.#shared.stopSwitch, work);
    return result instanceof Stopped ? 'interrupted' : result;
  }

  /** Stops listening, unless Ctrl-C has come: npm may still pass it on a second time. */
  async close(): Promise<void> {
    if (this.signal.aborted) return;
    await this.#thread?.terminate();
    process.off('SIGINT', this.#heed);
  }
}
