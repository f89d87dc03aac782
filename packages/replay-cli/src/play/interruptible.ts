import { createContext, Script } from 'node:vm';

const call = new Script('work()');
const context = createContext({});

/**
 * Runs `work`, and says whether Ctrl-C cut it short. A signal handler runs only between tasks, so it could not
 * stop a rule that never returns. `work` may be stopped at any point, so it must do no input or output.
 */
export function wasInterrupted(work: () => void): boolean {
  context.work = work;
  try {
    call.runInContext(context, { breakOnSigint: true, displayErrors: false });
    return false;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED') return true;
    throw error;
  }
}
