/** The thread that hears Ctrl-C for `play`. The main thread would hear it only between tasks, and a rule may never end one. */
import { closeSync, constants, openSync, readSync, writeSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { isRunning, sharedNumbers, stop } from '../workers/stoppable.js';

/** What the two threads share. All but the switch hold 0 or 1. `heeded` is set once the main thread knows of Ctrl-C. */
export type Shared = Readonly<Record<'stopSwitch' | 'pressed' | 'heeded' | 'readsKeys', Int32Array>>;

/** What this thread says: that it listens, that Ctrl-C was pressed, or other keys that it took from the terminal. */
export type Heard = 'listening' | 'pressed' | Uint8Array;

const LOOK_EVERY_MS = 100;
const LOOKS_UNTIL_GIVING_UP = 30;
const CTRL_C = 3;
const NEVER_WOKEN = sharedNumbers(1);

const { stopSwitch, pressed, heeded, readsKeys } = workerData as Shared;
const say = (heard: Heard): void => parentPort!.postMessage(heard);

function press(): void {
  Atomics.store(pressed, 0, 1);
  say('pressed');
}

/** While single keys are read, Ctrl-C is a key and no signal. */
function readKeys(): void {
  const buffer = new Uint8Array(1024);
  let terminal: number | undefined;
  try {
    terminal = openSync('/dev/tty', constants.O_RDONLY | constants.O_NONBLOCK);
    const keys = buffer.subarray(0, readSync(terminal, buffer));
    if (keys.includes(CTRL_C)) press();
    else say(keys);
  } catch {
    // No key is waiting.
  } finally {
    if (terminal !== undefined) closeSync(terminal);
  }
}

/** The main thread is stuck between two steps, as in a bot after its first `await`. The file lacks only what the seed repeats. */
function giveUp(): void {
  writeSync(2, "\nThe game's code does not return. Go on from its record with turnlog resume.\n");
  process.kill(process.pid, 'SIGTERM');
}

let unheededLooks = 0;

function watchMainThread(): never {
  say('listening');
  for (;;) {
    const wasRunning = isRunning(stopSwitch);
    Atomics.wait(NEVER_WOKEN, 0, 0, LOOK_EVERY_MS);
    if (Atomics.load(pressed, 0) && !Atomics.load(heeded, 0) && ++unheededLooks === LOOKS_UNTIL_GIVING_UP) giveUp();
    if (!wasRunning || !isRunning(stopSwitch)) continue;
    if (Atomics.load(readsKeys, 0)) readKeys();
    if (Atomics.load(pressed, 0)) stop(stopSwitch);
  }
}

/** Runs `work`, and starts it again after each SIGINT. Only through `vm` can a worker thread get that signal. */
function hearingSignals(work: () => never): never {
  for (;;) {
    try {
      runInNewContext('work()', { work }, { breakOnSigint: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
      press();
    }
  }
}

// npm passes Ctrl-C on, so it often comes twice. The outer loop takes a signal that comes while the inner one starts again.
hearingSignals(() => hearingSignals(watchMainThread));
