/**
 * The one way to stop code that does not return. A thread runs it with `runStoppable`, and another thread has V8's
 * inspector unwind it. The first thread lives on with its memory, so it can say where it was, or save a game.
 */
import { MessageChannel, threadId } from 'node:worker_threads';
import type { Session } from 'node:inspector';

/** A switch is one number that two threads share. While work runs, it holds one more than the id of its thread. */
const [IDLE, STOPPING] = [0, -1];

/** Where the inspector leaves the stack of the code that it stops. */
const lastSeen = globalThis as { turnlogStoppedAt?: string };

const STOP_COMMANDS = [
  { method: 'Runtime.evaluate', params: { expression: 'globalThis.turnlogStoppedAt = new Error().stack' } },
  { method: 'Runtime.terminateExecution' },
];

/** What stands in place of the result of work that was stopped. */
export class Stopped {
  /** The first frame is the inspector's own. */
  readonly stack: string = (lastSeen.turnlogStoppedAt ?? '').replace(/\n.*/, '');
}

/** Numbers that threads can share, each 0 at first. */
export const sharedNumbers = (length: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));

/** Whether work is running under this switch. */
export const isRunning = (stopSwitch: Int32Array): boolean => Atomics.load(stopSwitch, 0) > IDLE;

/** What `work` gives, unless it is stopped. That can be at any point, and runs no `finally`, so it must store nothing. */
export function runStoppable<Result>(stopSwitch: Int32Array, work: () => Result): Promise<Result | Stopped> {
  // A stop unwinds the whole stack. So the work has a message to itself, and the next message tells if it never ended.
  const { port1: sender, port2: receiver } = new MessageChannel();
  return new Promise<Result | Stopped>((resolve, reject) => {
    receiver.once('message', () => {
      receiver.once('message', () => resolve(new Stopped()));
      sender.postMessage('after');
      Atomics.store(stopSwitch, 0, threadId + 1);
      try {
        resolve(work());
      } catch (error) {
        reject(error);
      }
      // A stop that is on its way must hit this, and not whatever runs next.
      if (Atomics.compareExchange(stopSwitch, 0, threadId + 1, IDLE) === STOPPING)
        Atomics.wait(stopSwitch, 0, STOPPING);
    });
    sender.postMessage('work');
  }).finally(() => sender.close());
}

function stopMainThread(session: Session): void {
  session.connectToMainThread();
  for (const { method, params } of STOP_COMMANDS) session.post(method, params);
}

function stopWorkerThread(session: Session, thread: number): void {
  session.connect();
  session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
    // Only the title, "[worker 3]", has the thread's id.
    if (Number(/\d+/.exec(workerInfo.title)) !== thread) return;
    for (const [id, command] of STOP_COMMANDS.entries())
      session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify({ id, ...command }) });
  });
  session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
}

/** Stops the work that runs under this switch, if any does. The main thread can stop a worker thread, and the reverse. */
export function stop(stopSwitch: Int32Array): void {
  const thread = Atomics.load(stopSwitch, 0) - 1;
  if (thread < 0) return;
  const session = new (process.getBuiltinModule('node:inspector').Session)();
  if (Atomics.compareExchange(stopSwitch, 0, thread + 1, STOPPING) !== thread + 1) return;
  if (thread === 0) stopMainThread(session);
  else stopWorkerThread(session, thread);
  session.disconnect();
}
