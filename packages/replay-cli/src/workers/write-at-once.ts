import { writeSync } from 'node:fs';
import { HEARTBEAT } from '#core';

const NEVER_WOKEN = new Int32Array(new SharedArrayBuffer(4));

function writeToStderr(bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeSync(2, bytes, done);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
      Atomics.wait(NEVER_WOKEN, 0, 0, 1);
    }
  }
}

/**
 * Sends all that this thread prints straight to standard error. Node would hold it until the thread is idle, and lose it
 * when the thread is stopped. During a write `watched` is negative, since a slow reader is not the rule's fault.
 */
export function writeAtOnce(heartbeat: Int32Array): void {
  process.stdout.write = process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const bytes = Buffer.from(chunk);
    heartbeat[HEARTBEAT.watched]! *= -1;
    writeToStderr(bytes);
    heartbeat[HEARTBEAT.watched]! *= -1;
    const done = rest.at(-1);
    if (typeof done === 'function') done();
    return true;
  };
}
