/** The thread that stops the server's main thread when a call of the game does not return. */
import { parentPort, workerData } from 'node:worker_threads';
import { HEARTBEAT } from '#core/tools/simulate';
import { newStallCheck } from '../workers/stall-check.js';
import { stop } from '../workers/stoppable.js';

/** What the two threads share. `limit` holds the milliseconds that a call may take now. */
export type Shared = Readonly<Record<'heartbeat' | 'limit', Int32Array>>;

const LOOK_EVERY_MS = 25;

const { heartbeat, limit } = workerData as Shared;
const hasStalled = newStallCheck(heartbeat, LOOK_EVERY_MS);

setInterval(() => {
  if (hasStalled(Atomics.load(limit, 0))) stop(heartbeat.subarray(HEARTBEAT.stopSwitch));
}, LOOK_EVERY_MS);
parentPort!.postMessage('watching');
