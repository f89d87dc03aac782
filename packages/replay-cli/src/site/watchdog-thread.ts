/** The thread that stops the server's main thread when a call of the game does not return. */
import { parentPort, workerData } from 'node:worker_threads';
import { HEARTBEAT } from '#core/tools/simulate';
import { stop } from '../workers/stoppable.js';

/** What the two threads share. `limit` holds the milliseconds that a call may take now. */
export type Shared = Readonly<Record<'heartbeat' | 'limit', Int32Array>>;

const LOOK_EVERY_MS = 25;

const { heartbeat, limit } = workerData as Shared;
let lastBeat = 0;
// Looks are counted, and not the time, so that no rule is blamed for a machine that has slept.
let looks = 0;

setInterval(() => {
  const beat = Atomics.load(heartbeat, HEARTBEAT.beat);
  looks = beat === lastBeat && Atomics.load(heartbeat, HEARTBEAT.watched) ? looks + 1 : 0;
  lastBeat = beat;
  // The limit is set before a call begins, so it is known only while one runs.
  if (looks > 0 && looks * LOOK_EVERY_MS >= Atomics.load(limit, 0)) stop(heartbeat.subarray(HEARTBEAT.stopSwitch));
}, LOOK_EVERY_MS);
parentPort!.postMessage('watching');
