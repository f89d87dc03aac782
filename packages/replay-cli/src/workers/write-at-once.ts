import { writeSync } from 'node:fs';
import { HEARTBEAT } from '#core/tools/simulate';
import { sharedNumbers } from './stoppable.js';

const NEVER_WOKEN = sharedNumbers(1);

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
 * when the thread is stopped. During a write `watched` holds its number, from 2 up, so that the pool sees one that is stuck.
 */
export function writeAtOnce(heartbeat: Int32Array): void {
  let writes = 1;
  process.stdout.write = process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const bytes = Buffer.from(chunk);
    const watched = heartbeat[HEARTBEAT.watched]!;
    heartbeat[HEARTBEAT.watched] = watched * ++writes;
    writeToStderr(bytes);
    heartbeat[HEARTBEAT.watched] = watched;
    const done = rest.at(-1);
    if (typeof done === 'function') done();
    return true;
  };
}
